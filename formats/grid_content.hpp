// Tile tables and heightmaps, from the files that a user names to their part of a LoadedContent.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/load_content.hpp"

namespace stockade {

/// Whether the file's name says that it is a Lua module or an image.
bool is_grid_file(const std::filesystem::path& file);

/// Whether a file that was found in a folder is a tile table. An image there is never terrain: most are textures.
bool is_tile_table_file(const std::filesystem::path& file);

/// A tile type replaces an earlier one of its name, and a heightmap the terrain. Throws InputError.
void load_grid_file(const std::filesystem::path& file, bool is_judged, LoadedContent& content);

/// The one tile type that an outside engine may name without content, beside the built-in ones. It shares exactly two
/// points with a Wall or a Floor, which no built-in pair does, and so tests the very edge of the two-point rule.
constexpr std::string_view half_wall_name = "HalfWall";

/// Makes sure that the content has a type of this name: if it has none, a tile with no masks. Throws InputError.
void add_engine_type(const std::string& name, LoadedContent& content);

/// Whether `add_engine_type` made it.
bool is_an_engines_own(const TileSpec& type);
/// Whether only the engine knows its rules.
bool has_no_masks(const TileSpec& type);

}  // namespace stockade
