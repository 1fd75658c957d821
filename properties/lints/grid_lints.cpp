#include "properties/lints/grid_lints.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "base/text.hpp"
#include "core/grid/geometry.hpp"
#include "core/grid/terrain.hpp"

namespace stockade {
namespace {

Finding tile_finding(const TileSpec& type, std::string id, Severity severity, std::string message, std::string fix) {
    return {.id = std::move(id),
            .severity = severity,
            .type = type.name,
            .where = type.where,
            .message = std::move(message),
            .fix = std::move(fix)};
}

void lint_mask_range(const TileSpec& type, std::string_view key, std::uint64_t mask, int bit_count,
                     std::vector<Finding>& findings) {
    const std::uint64_t stray = mask >> bit_count << bit_count;
    if (stray == 0) return;
    findings.push_back(
        tile_finding(type, fmt::format("{}-out-of-range", to_lower(key)), Severity::error,
                     fmt::format("{} 0x{:X} sets bit {}, but only bits 0 to {} mean anything", key, mask,
                                 std::countr_zero(stray), bit_count - 1),
                     fmt::format("look for a digit too many; as written, it acts as 0x{:X}", mask ^ stray)));
}

constexpr std::int32_t pixels_per_cell = cell_width_studs / pixel_studs;

void lint_terrain_size(const Heightmap& terrain, const std::string& file, std::vector<Finding>& findings) {
    // The map is centred on the origin, so each half must be whole cells.
    constexpr std::int32_t step = 2 * pixels_per_cell;
    if (terrain.width % step == 0 && terrain.depth % step == 0) return;
    const auto nearest = [](std::int32_t side) {
        return std::clamp((side + step / 2) / step, 1, heightmap_side_max / step) * step;
    };
    findings.push_back(
        {.id = "terrain-size",
         .severity = Severity::warning,
         .where = {file},
         .message = fmt::format("the heightmap is {} x {} pixels, so its edges and steps do not line up with the cells",
                                terrain.width, terrain.depth),
         .fix = fmt::format("make both sides multiples of {}, such as {} x {}", step, nearest(terrain.width),
                            nearest(terrain.depth))});
}

void lint_terrain_heights(const Heightmap& terrain, const std::string& file, std::vector<Finding>& findings) {
    const auto between_floors = [](std::uint16_t value) {
        return value % (cell_height_studs * heightmap_units_per_stud) != 0;
    };
    const auto first = std::ranges::find_if(terrain.values, between_floors);
    if (first == terrain.values.end()) return;
    const std::ptrdiff_t position = first - terrain.values.begin();
    const std::ptrdiff_t count = std::count_if(first, terrain.values.end(), between_floors);
    findings.push_back(
        {.id = "terrain-height",
         .severity = Severity::warning,
         .where = {file},
         .message = fmt::format("floors do not sit on the ground at {} of {}; the first is ({}, {}), whose value is {}",
                                count, counted(terrain.values.size(), "pixel"), position % terrain.width,
                                position / terrain.width, static_cast<double>(*first) / heightmap_units_per_stud),
         .fix = "round values to multiples of 16 (4096 in a 16-bit image), and save as PNG: JPEG changes them"});
}

}  // namespace

std::vector<Finding> lint_tile(const TileSpec& type) {
    std::vector<Finding> findings;
    lint_mask_range(type, "OCCUPANCY", type.occupancy, occupancy_bits, findings);
    lint_mask_range(type, "CONNECTIVITY", type.connectivity, point_count, findings);
    if (const int points = std::popcount(type.connectivity & connectivity_all); points < shared_points_min) {
        findings.push_back(
            tile_finding(type, "too-few-points", Severity::error,
                         fmt::format("it has {}, so it can never be placed", counted(points, "connection point")),
                         fmt::format("set at least {} bits of CONNECTIVITY", shared_points_min)));
    }
    if ((type.occupancy & occupancy_all) == 0) {
        findings.push_back(tile_finding(type, "no-occupancy", Severity::warning,
                                        "it occupies nothing, so players can stack it in one cell without limit",
                                        "set the bit of OCCUPANCY for each face and octant that it fills"));
    }
    return findings;
}

std::vector<Finding> lint_terrain(const Heightmap& terrain, const std::string& file) {
    std::vector<Finding> findings;
    lint_terrain_size(terrain, file, findings);
    lint_terrain_heights(terrain, file, findings);
    return findings;
}

}  // namespace stockade
