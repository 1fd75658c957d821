// A tile type at one rotation, compiled so that meeting another tile is one AND.
#pragma once

#include <vector>

#include "core/content_spec.hpp"
#include "core/grid/geometry.hpp"
#include "core/hash.hpp"

namespace stockade {

/// What a shape has in common with the cell one `step` away, or with its own, in that cell's bits.
struct Contact {
    Direction step;
    std::uint32_t mask = 0;
};

struct Shape {
    Occupancy occupancy = 0;
    Connectivity points = 0;
    std::vector<Contact> claims;  ///< the cells in which a tile could overlap it
    std::vector<Contact> joints;  ///< the cells in which a tile could connect to it, lowest first
    Health health = 0;
    Hash hash = 0;  ///< of the rotation and the type's name, so that adding a type changes no hash
};

Shape compile_shape(const TileSpec& type, Rotation rotation);
/// By type, and then by rotation. Throws Malformed for a type with no health.
std::vector<Shape> compile_shapes(const std::vector<TileSpec>& types);

constexpr bool enough_points(Connectivity points) {
    static_assert(shared_points_min == 2);
    return (points & (points - 1)) != 0;
}

}  // namespace stockade
