// What a tile's two masks mean, and how they turn.
#pragma once

#include <array>
#include <cstdint>

#include "core/ids.hpp"

namespace stockade {

/// The kit's own cell. A tile table may set another CellSize.
constexpr std::int32_t cell_width_studs = 20;
constexpr std::int32_t cell_height_studs = 16;
/// Cell coordinates lie in -cell_limit .. cell_limit - 1.
constexpr std::int32_t cell_limit = 1 << 20;

/// One shared point is two corners touching; a tile must not hang from that.
constexpr int shared_points_min = 2;

/// Six faces (bottom, top, +X, +Z, -X, -Z), then the lower and upper octant of each quarter.
using Occupancy = std::uint16_t;
constexpr int face_count = 6;
constexpr int occupancy_bits = 14;
constexpr Occupancy occupancy_all = (1U << occupancy_bits) - 1;

/// Bit 3 * column + height, where the height is 0 at the bottom of the cell and 2 at its top.
using Connectivity = std::uint32_t;
constexpr int point_count = 24;
constexpr Connectivity connectivity_all = (1U << point_count) - 1;

/// A step of -1, 0 or 1 along each axis: to a neighbouring cell, or from a cell's centre to its surface.
struct Direction {
    std::int8_t x = 0;
    std::int8_t y = 0;
    std::int8_t z = 0;

    bool operator==(const Direction&) const = default;
};

/// The point order. Roblox publishes a diagram of it, and the game's source, but we could open neither. So this is our
/// own reading, which fits the Wall's published mask, and everything takes it from this one table.
constexpr std::array<Direction, point_count / 3> point_columns = {
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

constexpr Direction point_direction(int bit) {
    return {point_columns[bit / 3].x, static_cast<std::int8_t>(bit % 3 - 1), point_columns[bit / 3].z};
}

/// Where each occupancy bit lies.
constexpr std::array<Direction, occupancy_bits> occupancy_directions = {{{0, -1, 0},
                                                                         {0, 1, 0},
                                                                         {1, 0, 0},
                                                                         {0, 0, 1},
                                                                         {-1, 0, 0},
                                                                         {0, 0, -1},
                                                                         {1, -1, 1},
                                                                         {1, 1, 1},
                                                                         {-1, -1, 1},
                                                                         {-1, 1, 1},
                                                                         {-1, -1, -1},
                                                                         {-1, 1, -1},
                                                                         {1, -1, -1},
                                                                         {1, 1, -1}}};

constexpr Cell operator+(Cell cell, Direction step) { return {cell.x + step.x, cell.y + step.y, cell.z + step.z}; }

constexpr bool in_bounds(Cell cell) {
    const auto within = [](std::int32_t value) { return value >= -cell_limit && value < cell_limit; };
    return within(cell.x) && within(cell.y) && within(cell.z);
}

/// Anything with an x and a z, turned about the vertical.
template <class Vector>
constexpr Vector turned(Vector vector, Rotation rotation) {
    for (std::size_t turn = 0; turn < index_of(rotation); ++turn) {
        const auto x = vector.x;
        vector.x = vector.z;
        vector.z = static_cast<decltype(vector.z)>(-x);
    }
    return vector;
}

// These take a mask as a tile table writes it, and drop the bits that are out of range.
Occupancy turned_occupancy(std::uint64_t mask, Rotation rotation);
Connectivity turned_connectivity(std::uint64_t mask, Rotation rotation);

// What the cell one `step` away shares of a mask, in that cell's own bits.
Occupancy occupancy_seen_from(Direction step, Occupancy mask);
Connectivity connectivity_seen_from(Direction step, Connectivity mask);

}  // namespace stockade
