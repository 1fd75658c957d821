#include "core/grid/terrain.hpp"

#include <algorithm>
#include <optional>

#include "core/grid/shape.hpp"
#include "core/malformed.hpp"

namespace stockade {
namespace {

/// The pixels that a point touches along one axis: two on a seam, otherwise one.
struct PixelSpan {
    std::int32_t first;
    std::int32_t last;
};

std::optional<PixelSpan> pixels_at(std::int32_t cell, std::int32_t direction, std::int32_t side) {
    const std::int32_t from_edge = (2 * cell + 1 + direction) * (cell_width_studs / 2) + side * pixel_studs / 2;
    if (from_edge < 0 || from_edge > side * pixel_studs) return std::nullopt;
    return PixelSpan{std::max(from_edge - 1, 0) / pixel_studs, std::min(from_edge / pixel_studs, side - 1)};
}

std::optional<std::int32_t> height_under(const Heightmap& terrain, Cell cell, Direction column) {
    const auto across = pixels_at(cell.x, column.x, terrain.width);
    const auto along = pixels_at(cell.z, column.z, terrain.depth);
    if (!across || !along) return std::nullopt;
    const auto at = [&](std::int32_t x, std::int32_t z) { return terrain.values[z * terrain.width + x]; };
    return std::max({at(across->first, along->first), at(across->last, along->first), at(across->first, along->last),
                     at(across->last, along->last)}) -
           heightmap_zero;
}

/// Which of a column's three points are no higher than `height`, given that of the cell's floor.
constexpr Connectivity column_up_to(std::int64_t height, std::int64_t floor) {
    constexpr std::int64_t spacing = std::int64_t{cell_height_studs / 2} * heightmap_units_per_stud;
    if (height < floor) return 0;
    return (2U << std::min<std::int64_t>((height - floor) / spacing, 2)) - 1;
}

}  // namespace

Footing footing_of(const Heightmap& terrain, Cell cell, Connectivity points) {
    const std::int64_t floor = std::int64_t{cell.y} * cell_height_studs * heightmap_units_per_stud;
    Connectivity touching = 0;
    Connectivity buried = 0;
    if (terrain.values.empty()) {
        constexpr Connectivity every_column = connectivity_all / 0b111;
        touching = column_up_to(0, floor) * every_column;
        buried = column_up_to(-1, floor) * every_column;
    } else {
        for (int first_bit = 0; first_bit < point_count; first_bit += 3) {
            if ((points >> first_bit & 0b111) == 0) continue;
            const auto height = height_under(terrain, cell, point_direction(first_bit));
            if (!height) return Footing::off_the_map;
            touching |= column_up_to(*height, floor) << first_bit;
            buried |= column_up_to(*height - 1, floor) << first_bit;
        }
    }
    if (points != 0 && (points & ~buried) == 0) return Footing::underground;
    return enough_points(points & touching) ? Footing::grounded : Footing::in_the_air;
}

std::optional<std::int32_t> height_at_centre(const Heightmap& terrain, Cell cell) {
    return terrain.values.empty() ? 0 : height_under(terrain, cell, {});
}

void require_well_formed(const Heightmap& terrain) {
    const auto in_range = [](std::int32_t side) { return side >= 0 && side <= heightmap_side_max; };
    well_formed(in_range(terrain.width) && in_range(terrain.depth), "a side of the terrain is out of range");
    well_formed(terrain.values.size() == static_cast<std::size_t>(terrain.width) * terrain.depth,
                "the terrain does not have one value for each pixel");
}

}  // namespace stockade
