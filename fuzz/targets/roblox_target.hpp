#pragma once

#include <string>

#include "base/assert.hpp"
#include "check/lints/kit_lints.hpp"
#include "formats/roblox/kit.hpp"
#include "formats/roblox/model_file.hpp"

namespace stockade {

/// Few enough that a loop that never ends is no timeout.
constexpr std::int64_t fuzzed_lua_steps = 200'000;

/// What either reader took must be a whole tree, in which the kit can be looked for and linted.
inline void check_roblox_tree(const roblox::InstanceTree& tree) {
    STOCKADE_ASSERT(tree.descendants().size() + 1 == tree.size());
    const roblox::FoundKit found = roblox::find_kit(tree, true, fuzzed_lua_steps);
    lint_kit(found.kit, found.table.tiles);
}

}  // namespace stockade
