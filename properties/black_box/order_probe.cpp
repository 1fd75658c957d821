#include "properties/black_box/order_probe.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr std::size_t probed_pairs_max = 2;
/// Of the game's last placements on the ground, since pairs grow with the square.
constexpr std::size_t paired_tiles_max = 16;
constexpr std::int64_t paired_distance_max = 16;

using TilePair = std::pair<Action, Action>;

/// Only a tile on the ground is likely to stand alone, and to stay where it is put.
TileLines offered_on_the_ground(const Playthrough& game, std::optional<std::int32_t> ground) {
    TileLines tiles;
    for (const PlayedStep& step : game.steps()) {
        if (step.action.verb != Verb::tile) continue;
        if (!ground && step.is_accepted()) ground = step.action.cell.y;
        if (step.action.cell.y == ground) tiles.push_back(step.action);
    }
    tiles.erase(tiles.begin(), tiles.end() - static_cast<std::ptrdiff_t>(std::min(tiles.size(), paired_tiles_max)));
    return tiles;
}

/// A refusal is the likelier sign of a one-sided rule, so pairs that end with one come first, and then the nearest.
std::vector<TilePair> pairs_to_probe(const Playthrough& game, const TileLines& tiles) {
    std::map<std::tuple<bool, std::int64_t, std::size_t>, std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t later = 0; later < tiles.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const Cell one = tiles[earlier].cell;
            const Cell other = tiles[later].cell;
            const std::int64_t distance =
                std::abs(std::int64_t{one.x} - other.x) + std::abs(std::int64_t{one.z} - other.z);
            if (distance > paired_distance_max || is_same_tile(tiles[earlier], tiles[later]) ||
                game.placement_of(tiles[earlier].label) == nullptr)
                continue;
            ranked.try_emplace({game.placement_of(tiles[later].label) != nullptr, distance, tiles.size() - later},
                               earlier, later);
        }
    }
    std::vector<TilePair> pairs;
    for (const auto& [earlier, later] : ranked | std::views::values | std::views::take(probed_pairs_max)) {
        // Two players may have other rights, so one places both.
        pairs.emplace_back(tiles[earlier], tiles[later]).second.player = tiles[earlier].player;
    }
    return pairs;
}

enum class Pairing : std::uint8_t { first_cannot_stand, second_is_refused, one_goes, both_stand };

Pairing place_in_order(Laboratory& laboratory, const Action& first, const Action& second) {
    laboratory.reset();
    if (!laboratory.accepts_any({first}) || laboratory.settled_listing().things.size() != 1)
        return Pairing::first_cannot_stand;
    if (!laboratory.accepts_any({second})) return Pairing::second_is_refused;
    return laboratory.settled_listing().things.size() == 2 ? Pairing::both_stand : Pairing::one_goes;
}

}  // namespace

void probe_order(EngineContext& context, const Playthrough& game, Laboratory& laboratory) {
    if (!context.setup.checks(EngineInvariant::order_independent)) return;
    for (auto& [first, second] : pairs_to_probe(game, offered_on_the_ground(game, context.design().ground()))) {
        Pairing forwards = place_in_order(laboratory, first, second);
        if (forwards == Pairing::first_cannot_stand) continue;
        Pairing backwards = place_in_order(laboratory, second, first);
        if (backwards == Pairing::first_cannot_stand) continue;
        context.judges(EngineInvariant::order_independent);
        if (backwards == Pairing::both_stand) {
            std::swap(first, second);
            std::swap(forwards, backwards);
        }
        if (forwards != Pairing::both_stand || backwards != Pairing::second_is_refused) continue;
        place_in_order(laboratory, second, first);
        if (!laboratory.accepts_elsewhere(first, {}, true)) continue;
        context.report(EngineInvariant::order_independent, laboratory.type_of(first), game.steps().size(), {},
                       fmt::format("{} is refused after {}, although each stands alone and both are accepted the "
                                   "other way round",
                                   laboratory.place_of(first), laboratory.place_of(second)));
    }
}

}  // namespace stockade
