#include "properties/reference/plain_grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/grid/geometry.hpp"

namespace stockade {
namespace {

/// From the centre of the cell.
constexpr std::array<PlainPoint, 14> face_and_octant_centres = {{
    {0, -8, 0},
    {0, 8, 0},
    {10, 0, 0},
    {0, 0, 10},
    {-10, 0, 0},
    {0, 0, -10},  // faces
    {5, -4, 5},
    {5, 4, 5},
    {-5, -4, 5},
    {-5, 4, 5},
    {-5, -4, -5},
    {-5, 4, -5},
    {5, -4, -5},
    {5, 4, -5},
}};

PlainPoint in_the_world(PlainPoint offset, Cell cell, Rotation rotation) {
    for (int turns = static_cast<int>(rotation); turns > 0; --turns) offset = {offset[2], offset[1], -offset[0]};
    return {std::int64_t{20} * cell.x + 10 + offset[0], std::int64_t{16} * cell.y + 8 + offset[1],
            std::int64_t{20} * cell.z + 10 + offset[2]};
}

/// Tiles that are further apart have no point in common.
bool are_near(const PlainTile& one, const PlainTile& other) {
    const auto is_close = [](std::int64_t here, std::int64_t there) { return std::abs(here - there) <= 1; };
    return is_close(one.cell.x, other.cell.x) && is_close(one.cell.y, other.cell.y) &&
           is_close(one.cell.z, other.cell.z);
}

std::ptrdiff_t count_shared(const std::set<PlainPoint>& one, const std::set<PlainPoint>& other) {
    return std::ranges::count_if(one, [&](const PlainPoint& point) { return other.contains(point); });
}

}  // namespace

PlainTile plain_tile(const TileSpec& type, Cell cell, Rotation rotation) {
    PlainTile tile{type.name, cell, rotation, type.health};
    for (std::size_t bit = 0; bit < face_and_octant_centres.size(); ++bit) {
        if (type.occupancy >> bit & 1) tile.occupied.insert(in_the_world(face_and_octant_centres[bit], cell, rotation));
    }
    for (std::int64_t bit = 0; bit < 24; ++bit) {
        const Direction column = point_columns[bit / 3];
        const PlainPoint offset = {std::int64_t{10} * column.x, 8 * (bit % 3) - 8, std::int64_t{10} * column.z};
        if (type.connectivity >> bit & 1) tile.points.insert(in_the_world(offset, cell, rotation));
    }
    return tile;
}

bool overlap(const PlainTile& one, const PlainTile& other) {
    return are_near(one, other) && count_shared(one.occupied, other.occupied) > 0;
}

bool connected(const PlainTile& one, const PlainTile& other) {
    return are_near(one, other) && count_shared(one.points, other.points) >= 2;
}

std::optional<double> terrain_height(const Heightmap* terrain, const PlainPoint& point) {
    if (terrain == nullptr || terrain->values.empty()) return 0;
    // Points are given as if cells were 20 by 16 studs. Across, this works in 20,000ths of a true stud, where points
    // and the edges of pixels lie on multiples of 10: so one step to each side is inside each pixel that a point
    // touches.
    constexpr std::int64_t pixel = 80'000;
    const std::int64_t across = point[0] * terrain->cell_size.width + terrain->width * pixel / 2;
    const std::int64_t along = point[2] * terrain->cell_size.width + terrain->depth * pixel / 2;
    std::optional<double> highest;
    for (const std::int64_t z : {along - 1, along + 1}) {
        for (const std::int64_t x : {across - 1, across + 1}) {
            if (x < 0 || z < 0 || x / pixel >= terrain->width || z / pixel >= terrain->depth) continue;
            const double share = terrain->values[z / pixel * terrain->width + x / pixel] / 65536.0 - 0.5;
            const double height = share * terrain->height_studs * 16'000 / terrain->cell_size.height;
            highest = std::max(highest.value_or(height), height);
        }
    }
    return highest;
}

Verdict PlainGrid::place(Label label, const std::string& type, Cell cell, Rotation rotation) {
    const auto spec =
        std::ranges::find_if(types_, [&](const TileSpec& each) { return equals_ignoring_case(each.name, type); });
    STOCKADE_ASSERT(spec != types_.end());
    const PlainTile tile = plain_tile(*spec, cell, rotation);

    const auto off_the_map = [&](const PlainPoint& point) { return !terrain_height(terrain_, point); };
    const auto buried = [&](const PlainPoint& point) {
        return static_cast<double>(point[1]) < *terrain_height(terrain_, point);
    };
    const auto any_tile = [&](auto related) {
        return std::ranges::any_of(tiles_, [&](const auto& other) { return related(tile, other.second); });
    };

    if (tiles_.contains(label)) return Verdict::name_taken;
    for (const std::int32_t coordinate : {cell.x, cell.y, cell.z}) {
        if (coordinate < -1'048'576 || coordinate > 1'048'575) return Verdict::out_of_bounds;
    }
    if (std::ranges::any_of(tile.points, off_the_map)) return Verdict::out_of_bounds;
    if (any_tile(overlap)) return Verdict::occupied;
    if (!tile.points.empty() && std::ranges::all_of(tile.points, buried)) return Verdict::underground;
    if (!grounded(tile) && !any_tile(connected)) return Verdict::unsupported;
    tiles_[label] = tile;
    return Verdict::accepted;
}

Verdict PlainGrid::hit(Label label, Health thousandths) {
    if (!tiles_.contains(label)) return Verdict::no_tile;
    tiles_[label].health -= thousandths;
    return tiles_[label].health > 0 ? Verdict::accepted : remove(label);
}

Verdict PlainGrid::remove(Label label) {
    if (tiles_.erase(label) == 0) return Verdict::no_tile;

    // Take every tile down, and put back those that something holds up.
    PlainTiles down = std::exchange(tiles_, {});
    std::vector<std::pair<PlainPoint, Label>> tiles_by_point;
    std::vector<const PlainTile*> holders;
    const auto put_back = [&](Label held) { holders.push_back(&tiles_.insert(down.extract(held)).position->second); };
    for (auto next = down.begin(); next != down.end();) {
        const auto& [its_label, tile] = *next++;
        for (const PlainPoint& point : tile.points) tiles_by_point.emplace_back(point, its_label);
        if (grounded(tile)) put_back(its_label);
    }
    std::ranges::sort(tiles_by_point);
    while (!holders.empty()) {
        const PlainTile& holder = *holders.back();
        holders.pop_back();
        for (const PlainPoint& point : holder.points) {
            for (const auto& [there, other] :
                 std::ranges::equal_range(tiles_by_point, point, {}, &std::pair<PlainPoint, Label>::first)) {
                if (down.contains(other) && connected(down.at(other), holder)) put_back(other);
            }
        }
    }
    return Verdict::accepted;
}

bool PlainGrid::grounded(const PlainTile& tile) const {
    const auto touches = [&](const PlainPoint& point) {
        return static_cast<double>(point[1]) <= terrain_height(terrain_, point);
    };
    return std::ranges::count_if(tile.points, touches) >= 2;
}

}  // namespace stockade
