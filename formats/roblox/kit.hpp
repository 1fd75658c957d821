// Finds Roblox's building kit in a place, a model or a Rojo project, and runs its tile table.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/lua/sandbox.hpp"
#include "formats/roblox/instances.hpp"
#include "formats/roblox/kit_facts.hpp"

namespace stockade::roblox {

struct FoundKit {
    Kit kit;
    TileTable table;                  ///< with no tiles if the tree has no table
    std::vector<std::string> unread;  ///< phrases for what could bear on the grid, and was passed over
};

/// Unless `is_whole`, the game may hold assets that the tree lacks, as under Rojo. Throws InputError.
FoundKit find_kit(const InstanceTree& tree, bool is_whole, std::int64_t steps = lua::steps_max);

}  // namespace stockade::roblox
