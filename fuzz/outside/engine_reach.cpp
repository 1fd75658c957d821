#include "fuzz/outside/engine_reach.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t huge_build_tiles = 100;

bool is_played_with(Verb verb, const Subjects& subjects) {
    if (acts_on_tile(verb)) return !subjects.tiles.empty();
    if (verb == Verb::use) return false;  // only some mods have actions of their own
    return verb >= Verb::wait || !subjects.structures.empty();
}

}  // namespace

void EngineReach::count(const PlayedStep& step, const Playthrough& game) {
    const Verb verb = step.action.verb;
    if (step.is_skipped() && !step.action.begun) skipped_.set(index_of(verb));
    if (step.is_refused()) ++refused_[index_of(verb)];
    if (!step.is_accepted()) return;
    ++accepted_[index_of(verb)];
    if (verb == Verb::connect && !game.listing().things.empty()) ++late_joins_;
    if (verb == Verb::tile && game.listing().things.size() == huge_build_tiles) ++huge_builds_;
    if (verb == Verb::tile || verb == Verb::remove || verb == Verb::hit) has_built_since_a_strike_ = verb == Verb::tile;
    if (loads(verb)) return;

    count_collapse(step, game);
    if (step.change.went.parts.size() > 1 && step.change.went.things.empty()) ++cascades_;
    for (const auto& [label, name] : step.change.came.parts) {
        if (const Action* site = game.placement_of(label)) ++builds_[{site->type, name}];
    }
}

void EngineReach::count_collapse(const PlayedStep& step, const Playthrough& game) {
    const bool is_timed = step.action.verb == Verb::wait;
    const auto fallen = std::ranges::count_if(step.change.went.things, [&](Label label) {
        const Action* placement = game.placement_of(label);
        return placement != nullptr && placement->verb == Verb::tile && (is_timed || label != step.action.label);
    });
    if (fallen == 0) return;
    ++collapses_;
    if (fallen > many_tiles) ++large_collapses_;
    if (std::cmp_greater_equal(fallen, huge_build_tiles)) ++huge_collapses_;
    if (is_timed) ++timed_collapses_;
    if (is_timed && has_built_since_a_strike_) ++acts_before_a_collapse_;
}

void EngineReach::add_branches(Reach& rows, const Subjects& subjects, const TileExplorer::Feats& feats) const {
    const auto add = [&](const char* name, std::uint64_t count, bool is_possible) {
        rows.push_back({"branch", name, count, is_possible || count > 0});
    };
    const bool has_tiles = !subjects.tiles.empty();
    add("span-of-8-tiles", feats.long_spans, has_tiles);
    add("ring-of-tiles", feats.rings, has_tiles);
    add("100-tiles-standing", huge_builds_, has_tiles);
    add("collapse", collapses_, has_tiles);
    add("collapse-of-many-tiles", large_collapses_, has_tiles);
    add("collapse-of-100-tiles", huge_collapses_, has_tiles);
    // A game may have a clock, and yet drop its tiles at once.
    add("timed-collapse", timed_collapses_, false);
    add("built-before-timed-collapse", acts_before_a_collapse_, false);
    add("cascade", cascades_, !subjects.structures.empty() && can_do(Verb::damage));
    add("late-join", late_joins_, can_do(Verb::connect));
}

Reach EngineReach::rows(const Trial& trial, const Subjects& subjects, const TileExplorer::Feats& feats) const {
    Reach rows;
    const auto add = [&](std::string_view group, std::string_view name, std::uint64_t count, bool is_possible) {
        rows.push_back({std::string(group), std::string(name), count, is_possible || count > 0});
    };
    for (std::size_t index = 0; index < verb_count; ++index) {
        const auto verb = id_at<Verb>(index);
        // The faults of a network are tried only once a client has connected.
        const bool has_client = verb <= Verb::connect || can_do(Verb::connect);
        add("action", name_of(verb), accepted_[index], is_played_with(verb, subjects) && can_do(verb) && has_client);
    }
    for (const Verb verb : {Verb::tile, Verb::build}) {
        add("refusal", std::string(name_of(verb)) + "-refused", refused_[index_of(verb)],
            is_played_with(verb, subjects));
    }
    add_branches(rows, subjects, feats);
    for (const TypeIndex index : subjects.structures) {
        const StructureType& type = trial.content()[index];
        for (const PartIndex part : type.all_parts) {
            const std::string& name = type.spec_of(part).name;
            const auto builds = builds_.find({index, name});
            // A shelter's part is never listed: building it ends the site.
            add("part", type.spec->name + "/" + name, builds == builds_.end() ? 0 : builds->second,
                type.family != Family::shelter_site);
        }
    }
    for (std::size_t index = 0; index < engine_invariant_names.size(); ++index) {
        if (trial.setup.invariants[index])
            add(check_group, engine_invariant_names[index], trial.times_judged[index], false);
    }
    return rows;
}

}  // namespace stockade
