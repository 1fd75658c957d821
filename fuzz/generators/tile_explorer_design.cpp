// The choices of TileExplorer that follow a game's reply to `describe`.
#include <algorithm>

#include "fuzz/generators/declared_verbs.hpp"
#include "fuzz/generators/tile_explorer.hpp"

namespace stockade {

void TileExplorer::choose_habits_for_the_design(Random& random) {
    constexpr std::int32_t room_to_build = 4;
    const bool is_at_an_edge = random.one_in(4);
    for (const std::size_t axis : {0, 2}) {
        if (!design_.bounds[axis]) continue;
        const auto [least, most] = *design_.bounds[axis];
        const std::int32_t margin = std::min(room_to_build, (most - least) / 2);
        std::int32_t& place = plot_.*cell_axes[axis];
        place = std::clamp(place, least + margin, most - margin);
        if (is_at_an_edge) place = random.pick({least, most, place});
    }
    plan_.players = design_.players > 1 && !random.one_in(4) ? design_.players : 1;
    // Some runs go without, since a world that they have changed cannot be built again.
    own_verb_percent_ = design_.verbs.empty() ? 0 : random.pick({0U, 0U, 10U, 30U, 50U});
    if (!design_.sizes.empty() && random.one_in(3)) storey_percent_ = 30;
}

/// A piece of a known size mostly goes flush against the other, and now and then a little way into it.
Cell TileExplorer::step_between(Piece from, Piece to, Cell direction) {
    if (size_of(from) == nullptr && size_of(to) == nullptr) return in_strides(direction);
    for (const auto axis : cell_axes) {
        const Cell* const size = size_of(direction.*axis > 0 ? from : to);
        if (size == nullptr) continue;
        const std::int32_t side = size->*axis;
        direction.*axis *= plan_.random.one_in(4) ? plan_.random.pick({side - 1, plan_.random.between(1, side)}) : side;
    }
    return direction;
}

/// A step beyond the world's edge is worth trying, but no more than one.
Cell TileExplorer::mostly_in_bounds(Cell cell) {
    if (design_.is_in_bounds(cell)) return cell;
    const std::int32_t beyond = plan_.random.one_in(8) ? 1 : 0;
    for (std::size_t axis = 0; axis < cell_axes.size(); ++axis) {
        if (const std::optional<Bounds>& bounds = design_.bounds[axis])
            cell.*cell_axes[axis] = std::clamp(cell.*cell_axes[axis], bounds->least - beyond, bounds->most + beyond);
    }
    return cell;
}

PlayerIndex TileExplorer::mostly_the_owner_of(const Action* tile) {
    if (design_.players < 2) return {};
    return tile != nullptr && !plan_.random.one_in(4) ? tile->player : plan_.any_player();
}

bool TileExplorer::plan_for_the_design(const Action& tile) {
    Random& random = plan_.random;
    if (own_verb_percent_ > 0 && random.percent(own_verb_percent_)) {
        use_own_verb(random.one_in(12) ? random.pick(accepted_) : tile);
    } else if (!design_.wallets.empty() && random.one_in(8)) {
        buy_and_sell();
    }
    return !plan_.actions.empty();
}

void TileExplorer::use_own_verb(const Action& tile) {
    Random& random = plan_.random;
    const std::vector<Label> standing = game_.state().labels();
    const Action* const other = any_tile();
    const Cell from = (other != nullptr && random.one_in(2) ? *other : tile).cell;
    const Cell near = mostly_in_bounds(
        {from.x + random.between(-2, 2), from.y + random.pick({0, 0, 0, 1, -1}), from.z + random.pick({0, 0, 1, -1})});
    Action action = declared_action(random.pick(design_.verbs), {tile.label, standing, type_names_, near}, random);
    action.player = mostly_the_owner_of(&tile);
    plan_.actions.push_back(std::move(action));
}

/// A round that should end where it began, with no more money.
void TileExplorer::buy_and_sell() {
    lay_footing();
    const Action bought = plan_.actions.back();
    for (int count = own_verb_percent_ > 0 ? plan_.random.between(0, 3) : 0; count > 0; --count) use_own_verb(bought);
    plan_.add(Verb::remove, bought.label).player = bought.player;
}

}  // namespace stockade
