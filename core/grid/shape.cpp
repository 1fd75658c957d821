#include "core/grid/shape.hpp"

#include "base/text.hpp"
#include "core/malformed.hpp"

namespace stockade {

Shape compile_shape(const TileSpec& type, Rotation rotation) {
    Shape shape{.occupancy = turned_occupancy(type.occupancy, rotation),
                .points = turned_connectivity(type.connectivity, rotation),
                .health = type.health,
                .hash = hash_of(hash_bytes(to_lower(type.name)), rotation)};
    constexpr std::array<std::int8_t, 3> lowest_first = {-1, 0, 1};
    constexpr std::array<std::int8_t, 3> nearest_first = {0, -1, 1};
    for (const std::int8_t y : lowest_first) {
        for (const std::int8_t z : nearest_first) {
            for (const std::int8_t x : nearest_first) {
                const Direction step{x, y, z};
                const Occupancy claimed = occupancy_seen_from(step, shape.occupancy);
                const Connectivity shared = connectivity_seen_from(step, shape.points);
                if (claimed != 0) shape.claims.push_back({step, claimed});
                if (enough_points(shared)) shape.joints.push_back({step, shared});
            }
        }
    }
    return shape;
}

std::vector<Shape> compile_shapes(const std::vector<TileSpec>& types) {
    std::vector<Shape> shapes;
    for (const TileSpec& type : types) {
        well_formed(type.health > 0, "a tile type has no health");
        for (std::size_t turns = 0; turns < rotation_count; ++turns) {
            shapes.push_back(compile_shape(type, id_at<Rotation>(turns)));
        }
    }
    return shapes;
}

}  // namespace stockade
