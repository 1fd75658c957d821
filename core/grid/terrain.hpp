// How tiles meet the ground.
#pragma once

#include <cstdint>
#include <optional>

#include "core/grid/geometry.hpp"
#include "core/grid/heightmap.hpp"

namespace stockade {

constexpr std::int32_t pixel_studs = 4;
/// In a heightmap of the default height.
constexpr std::int32_t heightmap_units_per_stud = 256;
/// The value of a pixel at height 0.
constexpr std::int32_t heightmap_zero = 128 * heightmap_units_per_stud;

enum class Footing : std::uint8_t { off_the_map, underground, grounded, in_the_air };

/// How a tile with these points stands in a cell that is in bounds.
Footing footing_of(const Heightmap& terrain, Cell cell, Connectivity points);

/// In cells above height 0; nothing off the map.
std::optional<double> height_at_centre(const Heightmap& terrain, Cell cell);

/// Whether a pixel of this value is level with the floor of a cell.
bool is_level_with_a_floor(const Heightmap& terrain, std::uint16_t value);

/// Throws Malformed unless the sides are in range and agree with the number of values.
void require_well_formed(const Heightmap& terrain);

}  // namespace stockade
