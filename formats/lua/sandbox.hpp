// Runs a tile table on Lua 5.4. The translation from Luau and all that a module can see are written in Lua, in
// runtime/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "formats/lua/memory_limit.hpp"
#include "formats/lua/tile_table.hpp"

namespace stockade::lua {

/// Lua's instructions, and the like for what its library does.
constexpr std::int64_t steps_max = 100'000'000;

struct Script {
    std::string file;
    std::string text;  ///< UTF-8
    /// Its instance, as names joined by "/". The first is "game", unless the script's place in the game is not known.
    std::string path;
};

/// The script at an instance path, if it is among the files given. It may throw InputError.
using ScriptFinder = std::function<std::optional<Script>(const std::string& path)>;

/// The script can require only what `finder` gives. It may define no tiles. Throws InputError.
TileTable run_tile_table(Script script, const ScriptFinder& finder = {}, std::int64_t steps = steps_max);

}  // namespace stockade::lua
