#include "fuzz/reach.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "fuzz/possibilities.hpp"

namespace stockade {
namespace {

constexpr std::array<std::string_view, branch_count> branch_names = {"cascade",
                                                                     "cascade-two-deep",
                                                                     "gate-spared",
                                                                     "gate-fell",
                                                                     "gate-locked",
                                                                     "sync-word-1",
                                                                     "sync-word-2",
                                                                     "sync-word-3",
                                                                     "shelter-finished",
                                                                     "structure-deleted",
                                                                     "crash-during-deletion",
                                                                     "begun-action-failed",
                                                                     "wire-ruined",
                                                                     "collapse",
                                                                     "collapse-of-many-tiles",
                                                                     "late-join",
                                                                     "client-settled"};

template <class... Kinds>
constexpr std::uint64_t bits_of(Kinds... kinds) {
    return ((std::uint64_t{1} << index_of(kinds)) | ...);
}

}  // namespace

const std::uint64_t ReachCounter::rare_events =
    bits_of(EventKind::part_built, EventKind::sheltered, EventKind::part_fell, EventKind::gate_spared,
            EventKind::gate_locked, EventKind::condemned, EventKind::work_failed, EventKind::wire_unmounted,
            EventKind::tiles_removed, EventKind::client_joined, EventKind::client_settled);

void add_counts(Reach& total, const Reach& more) {
    if (total.empty()) {
        total = more;
        return;
    }
    STOCKADE_ASSERT(total.size() == more.size());
    for (std::size_t row = 0; row < total.size(); ++row) {
        total[row].count += more[row].count;
        // Only some jobs may have learnt that an engine lacks a verb.
        total[row].is_possible = (total[row].is_possible && more[row].is_possible) || total[row].count > 0;
    }
}

ReachCounter::ReachCounter(const Content& content) {
    for (const StructureType& type : content.types()) builds_.emplace_back(type.parts.size());
}

void ReachCounter::count_crash(const World& world) {
    note(Branch::crash_during_deletion, std::ranges::any_of(world.structures().all(), &Structure::is_being_deleted));
}

void ReachCounter::count(const Event& event, const World& world) {
    switch (event.kind) {
        case EventKind::sheltered: note(Branch::shelter_finished); [[fallthrough]];
        case EventKind::part_built: ++builds_[index_of(event.type)][index_of(event.part)]; break;
        case EventKind::part_fell:
            note(event.depth > 1 ? Branch::cascade_two_deep : Branch::cascade);
            note(Branch::gate_fell, world.content()[event.type][event.part].is_gate);
            break;
        case EventKind::gate_spared: note(Branch::gate_spared); break;
        case EventKind::gate_locked: note(Branch::gate_locked); break;
        case EventKind::condemned: note(Branch::structure_deleted); break;
        case EventKind::work_failed: note(Branch::begun_action_failed); break;
        case EventKind::wire_unmounted:
            note(Branch::wire_ruined,
                 world.events().front().kind == EventKind::zone_raided &&
                     world.content()[event.type][event.slot].wire_zone == world.events().front().zone);
            break;
        case EventKind::tiles_removed:
            note(Branch::collapse, event.count > 1);
            note(Branch::collapse_of_many, event.count > many_tiles);
            break;
        case EventKind::client_joined: note(Branch::late_join, !world.network()[event.client].is_quiet()); break;
        default: note(Branch::client_settled); break;
    }
}

Reach ReachCounter::rows(const WorldSetup& setup, const Subjects& subjects) const {
    const Possibilities possible(setup, subjects);
    Reach rows;
    const auto add = [&](std::string_view group, std::string_view name, std::uint64_t count, bool is_possible) {
        rows.push_back({std::string(group), std::string(name), count, is_possible});
    };
    for (std::size_t verb = 0; verb < verb_count; ++verb) {
        add("action", verbs[verb].name, steps_[verb][index_of(Verdict::accepted)], possible.allows(id_at<Verb>(verb)));
    }
    for (std::size_t verdict = 1; verdict < verdict_count; ++verdict) {
        std::uint64_t count = 0;
        for (const auto& by_verdict : steps_) count += by_verdict[verdict];
        add("refusal", name_of(id_at<Verdict>(verdict)), count, possible.allows(id_at<Verdict>(verdict)));
    }

    std::array<std::uint64_t, branch_count> branches = branches_;
    for (const TypeIndex type : subjects.structures) {
        for (const Part& part : (*setup.content)[type].parts) {
            if (const auto word = sync_word_branch(part))
                branches[index_of(*word)] += builds_[index_of(type)][index_of(part.index)];
        }
    }
    for (std::size_t branch = 0; branch < branch_count; ++branch) {
        add("branch", branch_names[branch], branches[branch], possible.allows(id_at<Branch>(branch)));
    }
    for (const TypeIndex index : subjects.structures) {
        const StructureType& type = (*setup.content)[index];
        for (const PartIndex part : type.all_parts) {
            add("part", type.spec->name + "/" + type.spec_of(part).name, builds_[index_of(index)][index_of(part)],
                possible.allows_building(index, part));
        }
    }
    return rows;
}

}  // namespace stockade
