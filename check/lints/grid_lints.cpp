#include "check/lints/grid_lints.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <fmt/core.h>

#include "base/text.hpp"
#include "core/grid/geometry.hpp"
#include "core/grid/shape.hpp"
#include "core/grid/terrain.hpp"

namespace stockade {
namespace {

Finding tile_finding(const TileSpec& type, std::string_view id, std::string message, std::string fix) {
    return {.rule = rule(id),
            .subject = {type.name},
            .where = type.where,
            .message = std::move(message),
            .fix = std::move(fix)};
}

void lint_mask_range(const TileSpec& type, std::string_view key, std::uint64_t mask, int bit_count,
                     std::vector<Finding>& findings) {
    const std::uint64_t stray = mask >> bit_count << bit_count;
    if (stray == 0) return;
    findings.push_back(
        tile_finding(type, fmt::format("{}-out-of-range", to_lower(key)),
                     fmt::format("{} 0x{:X} sets bit {}, but only bits 0 to {} mean anything", key, mask,
                                 std::countr_zero(stray), bit_count - 1),
                     fmt::format("look for a digit too many; as written, it acts as 0x{:X}", mask ^ stray)));
}

/// A point is on a face if it is at that side of the cell, and on an octant if it is at no opposite side.
bool lies_on_what_is_filled(Direction point, std::uint64_t occupancy) {
    for (int bit = 0; bit < occupancy_bits; ++bit) {
        const Direction slot = occupancy_directions[bit];
        const std::array agreement = {point.x * slot.x, point.y * slot.y, point.z * slot.z};
        const bool touches = bit < face_count ? std::ranges::max(agreement) == 1 : std::ranges::min(agreement) >= 0;
        if (touches && (occupancy >> bit & 1) != 0) return true;
    }
    return false;
}

void lint_stray_points(const TileSpec& type, std::vector<Finding>& findings) {
    Connectivity on_it = 0;
    for (int bit = 0; bit < point_count; ++bit) {
        if (lies_on_what_is_filled(point_direction(bit), type.occupancy)) on_it |= 1U << bit;
    }
    const auto points = static_cast<Connectivity>(type.connectivity & connectivity_all);
    const Connectivity stray = points & ~on_it;
    if (stray == 0) return;
    const std::string which =
        stray == points ? "no connection point lies on what the tile fills"
                        : fmt::format("the connection points 0x{:X} lie on nothing that the tile fills", stray);
    findings.push_back(tile_finding(
        type, "points-on-nothing", which + ", so tiles can hang from thin air",
        fmt::format("take CONNECTIVITY's bits from 0x{:X}, the points on OCCUPANCY 0x{:X}", on_it, type.occupancy)));
}

/// Turning both tiles changes nothing, so only the other is turned.
bool can_connect(const Shape& shape, const TileSpec& other) {
    for (std::size_t turns = 0; turns < rotation_count; ++turns) {
        const Connectivity points = turned_connectivity(other.connectivity, id_at<Rotation>(turns));
        const Occupancy filled = turned_occupancy(other.occupancy, id_at<Rotation>(turns));
        const auto fits = [&](const Contact& joint) {
            return enough_points(joint.mask & points) &&
                   (occupancy_seen_from(joint.step, shape.occupancy) & filled) == 0;
        };
        if (std::ranges::any_of(shape.joints, fits)) return true;
    }
    return false;
}

void lint_terrain_size(const Heightmap& terrain, const std::string& file, std::vector<Finding>& findings) {
    // The map is centred on the origin, so each half must be whole cells.
    const std::int32_t step = terrain.cell_size.width / std::gcd(terrain.cell_size.width, pixel_studs * 500);
    if (step > heightmap_side_max) return;
    if (terrain.width % step == 0 && terrain.depth % step == 0) return;
    const auto nearest = [&](std::int32_t side) {
        return std::clamp((side + step / 2) / step, 1, heightmap_side_max / step) * step;
    };
    findings.push_back(
        {.rule = rule("terrain-size"),
         .where = {file},
         .message = fmt::format("the heightmap is {} x {} pixels, so its edges and steps do not line up with the cells",
                                terrain.width, terrain.depth),
         .fix = fmt::format("make both sides multiples of {}, such as {} x {}", step, nearest(terrain.width),
                            nearest(terrain.depth))});
}

void lint_terrain_heights(const Heightmap& terrain, const std::string& file, std::vector<Finding>& findings) {
    const auto between_floors = [&](std::uint16_t value) { return !is_level_with_a_floor(terrain, value); };
    const double step = 0.256 * terrain.cell_size.height / terrain.height_studs;
    const auto first = std::ranges::find_if(terrain.values, between_floors);
    if (first == terrain.values.end()) return;
    const std::ptrdiff_t position = first - terrain.values.begin();
    const std::ptrdiff_t count = std::count_if(first, terrain.values.end(), between_floors);
    findings.push_back(
        {.rule = rule("terrain-height"),
         .where = {file},
         .message = fmt::format("floors do not sit on the ground at {} of {}; the first is ({}, {}), whose value is {}",
                                count, counted(terrain.values.size(), "pixel"), position % terrain.width,
                                position / terrain.width, static_cast<double>(*first) / heightmap_units_per_stud),
         .fix = fmt::format("round values to multiples of {:g} ({:g} in a 16-bit image) from the middle grey, and save "
                            "as PNG: JPEG changes them",
                            step, 256 * step)});
}

}  // namespace

std::vector<Finding> lint_tile(const TileSpec& type) {
    std::vector<Finding> findings;
    lint_mask_range(type, "OCCUPANCY", type.occupancy, occupancy_bits, findings);
    lint_mask_range(type, "CONNECTIVITY", type.connectivity, point_count, findings);
    if (const int points = std::popcount(type.connectivity & connectivity_all); points < shared_points_min) {
        findings.push_back(
            tile_finding(type, "too-few-points",
                         fmt::format("it has {}, so it can never be placed", counted(points, "connection point")),
                         fmt::format("set at least {} bits of CONNECTIVITY", shared_points_min)));
    }
    if ((type.occupancy & occupancy_all) == 0) {
        findings.push_back(tile_finding(type, "no-occupancy",
                                        "it occupies nothing, so players can stack it in one cell without limit",
                                        "set the bit of OCCUPANCY for each face and octant that it fills"));
    } else {
        lint_stray_points(type, findings);
    }
    return findings;
}

std::vector<Finding> lint_connections(const TileSpec& type, std::span<const TileSpec> others) {
    const Shape shape = compile_shape(type, Rotation::by_0);
    const auto connects = [&](const TileSpec& other) { return can_connect(shape, other); };
    if (!enough_points(shape.points) || connects(type) || std::ranges::any_of(others, connects)) return {};
    return {tile_finding(type, "cannot-connect",
                         "it can connect to no other tile, in any cell or rotation, so it stands only on the ground "
                         "and holds nothing up",
                         "give it at least 2 points on one face of the cell, where another tile has them too")};
}

std::vector<Finding> lint_terrain(const Heightmap& terrain, const std::string& file) {
    std::vector<Finding> findings;
    lint_terrain_size(terrain, file, findings);
    lint_terrain_heights(terrain, file, findings);
    return findings;
}

}  // namespace stockade
