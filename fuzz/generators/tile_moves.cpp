#include "fuzz/generators/tile_moves.hpp"

#include <algorithm>

#include "core/grid/terrain.hpp"

namespace stockade {
namespace {

constexpr int label_tries = 6;

}  // namespace

void TileMoves::start_run(Random& random, const WorldSetup& setup, std::span<const TileTypeIndex> types) {
    types_ = types;
    label_count_ = types.empty() ? 0 : random.pick({6U, 16U, 32U, 64U, 128U});
    footing_percent_ = random.pick({0U, 2U, 10U, 30U});
    plot_ = {};
    if (setup.terrain && !setup.terrain->values.empty()) {
        const auto anywhere = [&](std::int32_t pixels) {
            const std::int32_t half = pixels * pixel_studs * 1000 / setup.terrain->cell_size.width / 2;
            return random.one_in(8) ? -half : random.between(-half, half);
        };
        plot_ = {anywhere(setup.terrain->width), 0, anywhere(setup.terrain->depth)};
    } else if (random.one_in(8)) {
        plot_ = {random.pick({-cell_limit, cell_limit - 1}), 0, random.pick({-cell_limit, 0, cell_limit - 1})};
    }
}

std::optional<Tile> TileMoves::any_tile(Random& random, const Grid& grid) const {
    if (grid.size() == 0) return std::nullopt;
    const std::uint32_t start = random.below(label_count_);
    for (std::uint32_t offset = 0; offset < label_count_; ++offset) {
        const auto label = id_at<Label>(start + offset - (start + offset < label_count_ ? 0 : label_count_));
        if (grid.contains(label)) return grid.find(label);
    }
    return std::nullopt;
}

Cell TileMoves::footing_for(Random& random, const World& world, const Action& tile) const {
    Cell cell{plot_.x + random.between(-2, 2), 0, plot_.z + random.between(-2, 2)};
    const Heightmap* terrain = world.setup().terrain.get();
    if (terrain == nullptr || !in_bounds(cell)) {
        cell.y = random.pick({0, 0, 0, 0, -1, -2});
        return cell;
    }
    const std::int32_t levels = (terrain->height_studs * 500 - 1) / terrain->cell_size.height + 1;
    const Connectivity points = turned_connectivity(world.content()[tile.tile_type].connectivity, tile.rotation);
    for (cell.y = levels; cell.y > -levels && footing_of(*terrain, cell, points) == Footing::in_the_air;) --cell.y;
    cell.y -= random.one_in(8) ? 2 : 0;
    return cell;
}

void TileMoves::place(Plan& plan, const World& world) const {
    Random& random = plan.random;
    auto label = id_at<Label>(random.below(label_count_));
    for (int tries = plan.is_careless() ? 0 : label_tries; tries > 0 && world.grid().contains(label); --tries) {
        if (tries == 1) return strike(plan, world);
        label = id_at<Label>(random.below(label_count_));
    }
    Action& tile = plan.add(Verb::tile, label);
    tile.tile_type = random.pick(types_);
    tile.rotation = id_at<Rotation>(random.below(rotation_count));

    const std::optional<Tile> neighbour = any_tile(random, world.grid());
    if (!neighbour || random.percent(footing_percent_)) {
        tile.cell = footing_for(random, world, tile);
        return;
    }
    const auto sideways = [&] { return random.pick({-1, 0, 0, 0, 0, 1}); };
    const Cell near = neighbour->cell;
    // Next to a grounded tile, one on the same level would be grounded too.
    const std::int32_t rise = near.y == 0 ? random.pick({0, 1, 1, 1, 1, 1}) : random.pick({-1, 0, 0, 0, 1, 1});
    tile.cell = {near.x + sideways(), near.y + rise, near.z + sideways()};
}

void TileMoves::strike(Plan& plan, const World& world) const {
    Random& random = plan.random;
    const std::optional<Tile> tile = plan.is_careless() ? std::nullopt : any_tile(random, world.grid());
    const Label label = tile ? tile->label : id_at<Label>(random.below(label_count_));
    if (random.one_in(2)) {
        plan.add(Verb::remove, label);
        return;
    }
    const Health left = tile ? tile->health : hit_point;
    plan.add(Verb::hit, label).amount =
        std::clamp(random.pick({Health{0}, left / 2, left - hit_point, left - 1, left, left + 1}), Health{0},
                   number_max * hit_point);
}

}  // namespace stockade
