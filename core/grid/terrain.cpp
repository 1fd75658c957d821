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

std::optional<PixelSpan> pixels_at(std::int32_t cell, std::int32_t direction, std::int32_t side, CellSize size) {
    // In halves of a thousandth of a stud.
    constexpr std::int64_t pixel = std::int64_t{pixel_studs} * 2000;
    const std::int64_t from_edge = (std::int64_t{2} * cell + 1 + direction) * size.width + side * pixel / 2;
    if (from_edge < 0 || from_edge > side * pixel) return std::nullopt;
    return PixelSpan{static_cast<std::int32_t>(std::max<std::int64_t>(from_edge - 1, 0) / pixel),
                     std::min(static_cast<std::int32_t>(from_edge / pixel), side - 1)};
}

// Heights are in 65,536ths of a thousandth of a stud, in which both pixels and points are whole numbers.
std::int64_t height_of_pixel(const Heightmap& terrain, std::int32_t value) {
    return std::int64_t{value - heightmap_zero} * terrain.height_studs * 1000;
}

std::int64_t height_of_cell(const Heightmap& terrain) { return std::int64_t{terrain.cell_size.height} << 16; }

std::optional<std::int64_t> height_under(const Heightmap& terrain, Cell cell, Direction column) {
    const auto across = pixels_at(cell.x, column.x, terrain.width, terrain.cell_size);
    const auto along = pixels_at(cell.z, column.z, terrain.depth, terrain.cell_size);
    if (!across || !along) return std::nullopt;
    const auto at = [&](std::int32_t x, std::int32_t z) { return terrain.values[z * terrain.width + x]; };
    return height_of_pixel(terrain, std::max({at(across->first, along->first), at(across->last, along->first),
                                              at(across->first, along->last), at(across->last, along->last)}));
}

}  // namespace

Footing footing_of(const Heightmap& terrain, Cell cell, Connectivity points) {
    const std::int64_t spacing = height_of_cell(terrain) / 2;
    const std::int64_t floor = 2 * spacing * cell.y;
    // Which of a column's three points are no higher than `height`.
    const auto column_up_to = [&](std::int64_t height) -> Connectivity {
        return height < floor ? 0 : height < floor + spacing ? 0b001 : height < floor + 2 * spacing ? 0b011 : 0b111;
    };
    Connectivity touching = 0;
    Connectivity buried = 0;
    if (terrain.values.empty()) {
        constexpr Connectivity every_column = connectivity_all / 0b111;
        touching = column_up_to(0) * every_column;
        buried = column_up_to(-1) * every_column;
    } else {
        for (int first_bit = 0; first_bit < point_count; first_bit += 3) {
            if ((points >> first_bit & 0b111) == 0) continue;
            const auto height = height_under(terrain, cell, point_direction(first_bit));
            if (!height) return Footing::off_the_map;
            touching |= column_up_to(*height) << first_bit;
            buried |= column_up_to(*height - 1) << first_bit;
        }
    }
    if (points != 0 && (points & ~buried) == 0) return Footing::underground;
    return enough_points(points & touching) ? Footing::grounded : Footing::in_the_air;
}

std::optional<double> height_at_centre(const Heightmap& terrain, Cell cell) {
    const auto height = terrain.values.empty() ? 0 : height_under(terrain, cell, {});
    if (!height) return std::nullopt;
    return static_cast<double>(*height) / static_cast<double>(height_of_cell(terrain));
}

bool is_level_with_a_floor(const Heightmap& terrain, std::uint16_t value) {
    return height_of_pixel(terrain, value) % height_of_cell(terrain) == 0;
}

void require_well_formed(const Heightmap& terrain) {
    const auto in_range = [](std::int32_t side) { return side >= 0 && side <= heightmap_side_max; };
    well_formed(in_range(terrain.width) && in_range(terrain.depth), "a side of the terrain is out of range");
    well_formed(
        terrain.height_studs > 0 && terrain.height_studs <= heightmap_studs_max && terrain.cell_size.is_in_range(),
        "the scale of the terrain is out of range");
    well_formed(terrain.values.size() == static_cast<std::size_t>(terrain.width) * terrain.depth,
                "the terrain does not have one value for each pixel");
}

}  // namespace stockade
