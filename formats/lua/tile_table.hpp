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
    std::vector<TileSpec> tiles;  ///< no two share a name in any letter case
    std::vector<Diagnostic> warnings;
};

/// `text` is UTF-8. It runs in a sandbox, with no other module. Throws InputError, also if it defines no tiles.
TileTable read_tile_table(std::string_view text, const std::string& file);

/// Throws InputError if it has none.
void require_tiles(const TileTable& table, const std::string& file);

/// Whether some line sets a mask, which tells a tile table from the other scripts in a game's folder.
bool looks_like_tile_table(std::string_view text);

/// A module that reads back as `tiles`, source locations aside. They share one cell size.
std::string write_tile_table(const std::vector<TileSpec>& tiles);

/// `text` as Lua writes it, in quotes on one line.
std::string lua_string(std::string_view text);

}  // namespace stockade
