// Terrain from and to images.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/grid/heightmap.hpp"

namespace stockade {

/// The grey or red channel of a PNG or JPEG, as stored: gamma and colour profiles are not applied. Throws InputError.
Heightmap read_heightmap(std::string_view bytes, const std::string& file);
Heightmap read_heightmap_file(const std::filesystem::path& file);

/// A 16-bit grey PNG that reads back as `terrain`, which has pixels.
std::string write_heightmap_png(const Heightmap& terrain);

}  // namespace stockade
