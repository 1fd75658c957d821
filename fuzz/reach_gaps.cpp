// Judges whether a campaign built enough for its silence to mean anything.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "fuzz/campaign_result.hpp"

namespace stockade {
namespace {

/// False for games in a target's own verbs alone. An old summary names no types either, but its reach shows them.
bool tried_to_build(const CampaignResult& result) {
    const auto could_be_refused = [](const ReachRow& row) { return row.group == refusal_group && row.is_possible; };
    return result.runs > 0 && (!result.types.empty() || std::ranges::any_of(result.reach, could_be_refused));
}

}  // namespace

std::vector<Finding> gaps_in_reach(const CampaignResult& result) {
    constexpr std::uint64_t tiles_that_call_for_a_removal = 100;
    constexpr std::uint64_t runs_that_call_for_a_part = 8;
    constexpr std::uint64_t offers_for_each_tile_max = 100;
    constexpr std::uint64_t offers_for_each_tile_aloft_max = 1000;
    const auto count_of = [&](std::string_view name) {
        const auto row = std::ranges::find(result.reach, name, &ReachRow::name);
        return row == result.reach.end() ? 0 : row->count;
    };
    const auto nothing_built = [](Subject subject, const std::string& what, std::string remedy) {
        return gap("nothing-built", std::move(subject), what, std::move(remedy));
    };
    if (!tried_to_build(result)) return {};
    if (count_of("tile") + count_of("place") == 0) {
        return {nothing_built({}, "next to anything, since no placement was accepted",
                              "if the ground is not at y = 0 near the origin, answer `describe` with the world's "
                              "bounds, as in `y=64..128`; `-v` shows the engine's reasons")};
    }
    std::vector<Finding> gaps;
    // A game in which no tile at all stands above the ground is taken to be flat.
    const std::uint64_t offered = count_of("tile") + count_of("tile-refused");
    const std::uint64_t aloft = count_of("tile-above-the-ground");
    const bool has_few_tiles = count_of("tile") < offered / offers_for_each_tile_max;
    if (has_few_tiles || (aloft > 0 && aloft < offered / offers_for_each_tile_aloft_max)) {
        gaps.push_back(nothing_built(
            Subject::symptom("hardly anything"),
            fmt::format("most of the game, since only {} of {} placements {}", has_few_tiles ? count_of("tile") : aloft,
                        offered, has_few_tiles ? "were accepted" : "got above the ground"),
            "answer `describe` with the world's bounds and the pieces' sizes, as in `z=0..0 size:Room=4x1x1`"));
    }
    if (count_of("tile") >= tiles_that_call_for_a_removal && count_of("remove") + count_of("collapse") == 0) {
        gaps.push_back(nothing_built(Subject::symptom("no removal"), "any collapse, since no removal was accepted",
                                     "have `remove` take away the tile of that label; `replay` shows its reasons"));
    }
    const std::map<std::string, std::uint64_t> builds = builds_by_type(result.reach);
    const bool had_enough_runs = result.runs >= runs_that_call_for_a_part * (builds.size() + 1);
    for (const auto& [type, count] : builds) {
        if (count > 0 || (!had_enough_runs && count_of("tile") + count_of("build") > 0)) continue;
        gaps.push_back(nothing_built(
            {type}, fmt::format("play with {}, of which no game built any part", type),
            had_enough_runs ? "`check`, or a scenario that builds its base, shows what refuses it" : "play more runs"));
    }
    return gaps;
}

}  // namespace stockade
