// Between the grid and the game's own space: snapping in, and asset placement out.
#pragma once

#include <array>
#include <cstdint>

#include "core/content_spec.hpp"
#include "core/ids.hpp"

namespace stockade {

/// In thousandths of a stud.
using StudPosition = std::array<std::int64_t, 3>;

/// The cell that holds a position. A cell owns its low faces. Beyond the grid it is a cell that is out of bounds.
Cell snap_to_cell(const StudPosition& position, CellSize size = {});

/// The nearest quarter turn; half-way rounds up.
Rotation snap_to_rotation(std::int32_t degrees);

/// Where a host puts a tile's model.
struct AssetPose {
    StudPosition position{};
    std::int32_t degrees = 0;  ///< about the vertical, from 0 to 359

    bool operator==(const AssetPose&) const = default;
};

AssetPose asset_pose(const TileSpec& type, Cell cell, Rotation rotation);

}  // namespace stockade
