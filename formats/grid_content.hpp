// Tile tables and heightmaps, from the files that a user names to their part of a LoadedContent.
#pragma once

#include <filesystem>

#include "formats/load_content.hpp"

namespace stockade {

/// Whether the file's name says that it is a Lua module or an image.
bool is_grid_file(const std::filesystem::path& file);

/// Whether a file that was found in a folder is a tile table. An image there is never terrain: most are textures.
bool is_tile_table_file(const std::filesystem::path& file);

/// A tile type replaces an earlier one of its name, and a heightmap the terrain. Throws InputError.
void load_grid_file(const std::filesystem::path& file, bool is_judged, LoadedContent& content);

}  // namespace stockade
