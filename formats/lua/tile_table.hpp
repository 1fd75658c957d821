// Tile types from the Lua or Luau module in which a Roblox game keeps them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "core/content_spec.hpp"

namespace stockade {

constexpr std::size_t tile_types_max = 4096;

struct TileTable {
    std::vector<TileSpec> tiles;  ///< at least one; no two share a name in any letter case
    std::vector<Diagnostic> warnings;
};

/// `text` is UTF-8. Nothing in it is run, and no other file is opened. Throws InputError.
TileTable read_tile_table(std::string_view text, const std::string& file);

/// Whether some line sets a mask, which tells a tile table from the other scripts in a game's folder.
bool looks_like_tile_table(std::string_view text);

/// A module that reads back as `tiles`, source locations aside.
std::string write_tile_table(const std::vector<TileSpec>& tiles);

}  // namespace stockade
