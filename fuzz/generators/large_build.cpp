#include "fuzz/generators/large_build.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr Cell first_paving_cell{0, 1, 0};
/// These aim to drop little. Later ones bring down so much that building it again uses up the run, which is as well:
/// each removal costs the reference model the whole structure.
constexpr std::size_t careful_attacks = 24;

bool is_accepted(Grid& grid, std::uint32_t label, const Tile& tile, Direction step = {}) {
    return grid.place(Label{label}, tile.type, tile.cell + step, tile.rotation) == Verdict::accepted;
}

/// Whether the paving rests on the pier, and carries more of itself both ways, out of the pier's reach.
bool can_pave(Grid& grid, const Tile& pier, const Tile& paving) {
    grid.clear();
    return is_accepted(grid, 0, pier) && is_accepted(grid, 1, paving) && is_accepted(grid, 2, paving, {1, 0, 0}) &&
           is_accepted(grid, 3, paving, {2, 0, 0}) && is_accepted(grid, 4, paving, {2, 0, 1});
}

}  // namespace

std::optional<LargeBuild> LargeBuild::from(const WorldSetup& setup, std::span<const TileTypeIndex> types) {
    if (setup.terrain && !setup.terrain->values.empty()) return std::nullopt;
    // Every pair is tried, and a table may have thousands of types.
    constexpr std::size_t types_tried_max = 64;
    const std::size_t shapes = std::min(types.size(), types_tried_max) * rotation_count;
    const auto tile_of = [&](std::size_t shape, Cell cell) {
        return Tile{{}, types[shape / rotation_count], cell, id_at<Rotation>(shape % rotation_count)};
    };
    Grid grid(setup.content->spec().tiles, nullptr);
    for (std::size_t pair = 0; pair < shapes * shapes; ++pair) {
        const Tile pier = tile_of(pair / shapes, {});
        const Tile paving = tile_of(pair % shapes, first_paving_cell);
        if (can_pave(grid, pier, paving)) return LargeBuild(pier, paving);
    }
    return std::nullopt;
}

std::size_t LargeBuild::start_run(Random& random) {
    // The smallest stays on routes, and the others change to the forest.
    const auto size = random.pick<std::size_t>({480, 2400, 3600});
    const std::size_t loops = random.pick({1, 1, 2, 5});
    blueprint_ = {pier_, paving_};
    for (std::size_t loop = 0; loop < loops; ++loop)
        draw_loop(random, blueprint_[1 + random.below(blueprint_.size() - 1)].cell, size / loops);

    const std::size_t paved = blueprint_.size();
    for (int more = random.between(1, 2); more > 0; --more) {
        const Cell above = blueprint_[1 + random.below(paved - 1)].cell;
        blueprint_.push_back(pier_);
        blueprint_.back().cell = {above.x, 0, above.z};
    }

    // Loops cross, and each cell is paved once.
    std::set<std::array<std::int32_t, 3>> taken;
    std::erase_if(blueprint_,
                  [&](const Tile& tile) { return !taken.insert({tile.cell.x, tile.cell.y, tile.cell.z}).second; });
    piers_.clear();
    for (std::size_t label = 0; label < blueprint_.size(); ++label) {
        blueprint_[label].label = id_at<Label>(label);
        if (blueprint_[label].cell.y == 0) piers_.push_back(id_at<Label>(label));
    }
    next_to_build_ = 0;
    careful_attacks_left_ = careful_attacks;
    return 2 * blueprint_.size();
}

/// A rectangle. Now and then it stops short of closing, and is a causeway.
void LargeBuild::draw_loop(Random& random, Cell corner, std::size_t length) {
    STOCKADE_ASSERT(length / 2 > 4);
    const std::size_t width = 2 + random.below(length / 2 - 4);
    const std::size_t depth = length / 2 - width;
    Direction along = turned(Direction{1, 0, 0}, id_at<Rotation>(random.below(rotation_count)));
    Cell cell = corner;
    for (const std::size_t side : {width, depth, width, random.one_in(4) ? depth - 2 : depth}) {
        for (std::size_t step = 0; step < side; ++step) {
            blueprint_.push_back(paving_);
            blueprint_.back().cell = cell = cell + along;
        }
        along = turned(along, Rotation::by_90);
    }
}

void LargeBuild::move(Plan& plan, const Grid& grid) {
    while (next_to_build_ < blueprint_.size() && grid.contains(id_at<Label>(next_to_build_))) ++next_to_build_;
    if (next_to_build_ == blueprint_.size()) return attack(plan);
    const Tile& tile = blueprint_[next_to_build_++];
    Action& action = plan.add(Verb::tile, tile.label);
    action.tile_type = tile.type;
    action.cell = tile.cell;
    action.rotation = tile.rotation;
}

/// What an attack takes is built again before the next.
void LargeBuild::attack(Plan& plan) {
    STOCKADE_ASSERT(!piers_.empty());
    Random& random = plan.random;
    next_to_build_ = 0;
    if (random.one_in(32)) plan.add(Verb::restart);
    const bool is_late = careful_attacks_left_ == 0;
    if (!is_late) --careful_attacks_left_;

    if (random.one_in(2)) {
        // The support moves to the one pier that is spared.
        const Label spared = random.pick(piers_);
        const bool spares_any = !is_late || random.one_in(2);
        for (const Label pier : piers_) {
            if (pier != spared || !spares_any) plan.add(Verb::remove, pier);
        }
    }
    // One cut leaves a loop standing, and two drop what lies between them.
    const std::size_t first = random.below(blueprint_.size());
    const std::size_t second = is_late ? random.below(blueprint_.size()) : first + 1 + random.below(6);
    if (plan.actions.empty() || is_late || random.one_in(4)) plan.add(Verb::remove, id_at<Label>(first));
    if (is_late || random.one_in(4)) plan.add(Verb::remove, id_at<Label>(second));
}

}  // namespace stockade
