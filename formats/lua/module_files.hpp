// Modules that are plain files in a folder, named as Rojo would name them.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/lua/tile_table.hpp"

namespace stockade {

/// It can require what is under `folder`, which holds it. Adds what it reads to `files`. Throws InputError.
TileTable run_tile_table_file(const std::filesystem::path& file, const std::filesystem::path& folder,
                              std::vector<std::filesystem::path>& files);

}  // namespace stockade
