#include "properties/black_box/laboratory.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr std::size_t control_anchors_max = 8;

Cell displaced(Cell cell, Cell step) {
    const auto sum = [](std::int64_t left, std::int64_t right) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(left + right, -number_max, number_max));
    };
    return {sum(cell.x, step.x), sum(cell.y, step.y), sum(cell.z, step.z)};
}

}  // namespace

TileLines lowest_first(TileLines tiles) {
    std::ranges::stable_sort(tiles, {}, [](const Action& tile) { return tile.cell.y; });
    return tiles;
}

std::vector<bool> Laboratory::offer(TileLines lines) {
    for (Action& line : lines) line.label = fresh_label();
    context_.prefetch(lines, false);
    std::vector<bool> accepted;
    accepted.reserve(lines.size());
    for (const Action& line : lines) accepted.push_back(apply(line));
    return accepted;
}

bool Laboratory::accepts_any(TileLines lines) { return std::ranges::count(offer(std::move(lines)), true) > 0; }

Listing Laboratory::settled_listing() {
    Listing last = context_.listing();
    for (int round = 0; round < settling_rounds_max && wait(); ++round) {
        const std::vector<Label> before = std::exchange(last, context_.listing()).things;
        if (before == last.things) break;
    }
    return last;
}

bool Laboratory::restore() {
    const std::vector<Action> actions = game_.actions();
    reset();
    context_.prefetch(actions, true);
    for (const Action& action : actions) apply(action);
    return settled_listing().things == game_.listed().things;
}

bool Laboratory::accepts_elsewhere(const Action& refused, const TileLines& tiles, bool is_on_its_level) {
    STOCKADE_ASSERT(refused.verb == Verb::tile);
    TileLines anchors = {refused};
    for (const Action& tile : tiles | std::views::take(control_anchors_max)) anchors.push_back(tile);
    // Far steps clear a piece of any size, and near ones stay within reach of its support.
    constexpr auto steps = std::to_array<Cell>({{0, 0, 0},
                                                {1, 0, 0},
                                                {-1, 0, 0},
                                                {0, 0, 1},
                                                {0, 0, -1},
                                                {0, 1, 0},
                                                {4, 0, 0},
                                                {-4, 0, 0},
                                                {16, 0, 0},
                                                {-16, 0, 0}});
    for (const Action& anchor : anchors) {
        TileLines controls;
        for (const Cell step : steps) {
            Action control = refused;
            control.cell = displaced(anchor.cell, step);
            if (control.cell != refused.cell && (!is_on_its_level || control.cell.y == refused.cell.y) &&
                context_.design().is_in_bounds(control.cell))
                controls.push_back(std::move(control));
        }
        if (accepts_any(std::move(controls))) return true;
    }
    return false;
}

std::string Laboratory::place_of(const Action& tile) const {
    STOCKADE_ASSERT(tile.verb == Verb::tile);
    return fmt::format("a {} at {} {} {} rot={}", type_of(tile), tile.cell.x, tile.cell.y, tile.cell.z, tile.degrees());
}

}  // namespace stockade
