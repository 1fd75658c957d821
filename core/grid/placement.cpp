#include "core/grid/placement.hpp"

#include <algorithm>

#include "core/grid/geometry.hpp"

namespace stockade {
namespace {

constexpr std::int32_t cell_along(std::int64_t position, std::int64_t size) {
    const std::int64_t rounded_down = position / size - (position % size < 0 ? 1 : 0);
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(rounded_down, -cell_limit - 1, cell_limit));
}

constexpr std::int32_t within_one_turn(std::int32_t degrees) { return (degrees % 360 + 360) % 360; }

}  // namespace

Cell snap_to_cell(const StudPosition& position, CellSize size) {
    return {cell_along(position[0], size.width), cell_along(position[1], size.height),
            cell_along(position[2], size.width)};
}

Rotation snap_to_rotation(std::int32_t degrees) {
    return id_at<Rotation>((within_one_turn(degrees) + 45) / 90 % rotation_count);
}

AssetPose asset_pose(const TileSpec& type, Cell cell, Rotation rotation) {
    struct Offset {
        std::int64_t x;
        std::int64_t z;
    };
    const std::int64_t cell_width = type.cell_size.width;
    const std::int64_t cell_height = type.cell_size.height;
    const Offset offset = turned(Offset{type.asset_offset[0], type.asset_offset[2]}, rotation);
    return {.position = {cell.x * cell_width + cell_width / 2 + offset.x,
                         cell.y * cell_height + cell_height / 2 + type.asset_offset[1],
                         cell.z * cell_width + cell_width / 2 + offset.z},
            .degrees = (within_one_turn(type.starting_rotation) + degrees_of(rotation)) % 360};
}

}  // namespace stockade
