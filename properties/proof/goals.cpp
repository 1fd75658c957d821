
// Each function here is a small proof: its approaches are all the last steps that can break the invariant. The
// property in prover_test.cpp holds them to a search through the whole World.
#include "properties/proof/goals.hpp"

#include <algorithm>

#include "core/construction/cascade.hpp"
#include "core/construction/worksite.hpp"
#include "properties/proof/supply.hpp"

namespace stockade::proof {

namespace {

using Events = std::span<const Event>;

bool has_event(Events events, EventKind kind, PartIndex part) {
    return std::ranges::any_of(events, [&](const Event& event) { return event.kind == kind && event.part == part; });
}

/// A structure that is being deleted is exempt from the invariants on its state.
template <class Predicate>
auto while_it_lasts(Predicate holds) {
    return [holds](const Position& position, Events /*events*/) {
        return position.structure.takes_actions() && holds(position.structure);
    };
}

void approach_by_building(Goal& goal, const PartModel& model, PartIndex part) {
    if (!model.may_accept().contains(part)) return;
    goal.approaches.push_back({model.type()[part].required.parts});
    goal.involved.insert(part);
}

/// A part has no bit, or a twin sets its bit, or a twin's removal clears it.
Goal sync_bit_is_wrong(const PartModel& model, PartIndex part) {
    if (!model.may_stand().contains(part)) return {};
    const std::int32_t id = model.type()[part].id;
    Goal goal{.is_met = while_it_lasts([part, id](const Structure& structure) {
                  return structure.sync.test(id) != structure.built().contains(part);
              })};
    if (!has_sync_bit(id)) approach_by_building(goal, model, part);
    for (const PartIndex twin : model.twins(part)) {
        approach_by_building(goal, model, twin);
        goal.approaches.push_back({PartSet::of(part) | PartSet::of(twin)});
    }
    return goal;
}

/// It loses a requirement or its last frame, or a restart brings it with a twin.
Goal part_floats(const PartModel& model, PartIndex index) {
    if (index == PartIndex::none) return {};
    const Part& part = model.type()[index];
    if (model.may_lose(index).empty() && !part.required.names_unknown_part) return {};
    Goal goal{.is_met = while_it_lasts([&part](const Structure& structure) {
                  const PartSet built = structure.built();
                  const bool is_spared = part.is_gate && built.intersects(structure.type().frames());
                  return built.contains(part.index) && !part.required.met_by(built) && !is_spared;
              })};
    for (const PartIndex first : PartSet::of(index) | model.twins(index)) {
        goal.approaches.push_back({PartSet::of(first)});
    }
    return goal;
}

/// A cascade spares a gate by the very rule that the invariant states, and a gate that falls is closed and unlocked.
/// One that the game leaves open when it is destroyed is at fault only if a restart can take it away too.
Goal gate_outlives_its_part(const PartModel& model, PartIndex part) {
    if (part != model.type().gate || !model.changed_by_restart().contains(part)) return {};
    return {.approaches = {{PartSet::of(part)}},
            .is_met = while_it_lasts([part](const Structure& structure) {
                return (structure.open || structure.has_lock()) && !structure.built().contains(part);
            }),
            .uses_gate = true};
}

Goal part_stands_with_a_rival(const PartModel& model, PartIndex part) {
    if (part == PartIndex::none) return {};
    const PartSet rivals = model.type()[part].conflicted - PartSet::of(part);
    Goal goal{.is_met = while_it_lasts([part, rivals](const Structure& structure) {
                  return structure.built().contains(part) && structure.built().intersects(rivals);
              })};
    for (const PartIndex rival : rivals) goal.approaches.push_back({PartSet::of(part) | PartSet::of(rival), 0});
    return goal;
}

Goal build_has_no_effect(const PartModel& model, PartIndex part) {
    Goal goal{.is_met = [part](const Position& position, Events events) {
        return has_event(events, EventKind::worked, part) && !position.structure.built().contains(part) &&
               position.structure.takes_actions();
    }};
    if (model.type()[part].shelter.empty()) approach_by_building(goal, model, part);
    return goal;
}

/// A part that can be built and never stands, or one that stands on when the zone of its name is ruined.
Goal action_has_no_effect(const PartModel& model, PartIndex part) {
    if (part == PartIndex::none) return {};
    if (!model.may_stand().contains(part)) return build_has_no_effect(model, part);
    const ZoneIndex zone = model.type()[part].zone.standard;
    if (zone == ZoneIndex::none || model.type()[zone].victims[model.rules()].contains(part)) return {};
    const auto is_met = [part, zone](const Position& position, Events events) {
        const Structure& structure = position.structure;
        return !events.empty() && events.front().kind == EventKind::zone_raided && events.front().zone == zone &&
               structure.takes_actions() && structure.health(zone) == 0 && structure.built().contains(part);
    };
    if (model.setup().settings.disable_base_damage) return {};
    return {.approaches = {{PartSet::of(part)}}, .is_met = is_met, .raided_zone = zone};
}

/// A lone base that keeps its bit goes only with the structure, so it yields one kit.
Goal site_yields_a_second_kit(const PartModel& model) {
    const PartSet bases = model.type().bases & model.may_accept();
    if (bases.size() < 2 && !bases.intersects(model.changed_by_restart())) return {};
    Goal goal{.approaches = {{}},  // by folding
              .is_met = [](const Position& position, Events /*events*/) { return position.kits_yielded > 1; },
              .counts_kits = true};
    for (const PartIndex base : bases) approach_by_building(goal, model, base);
    return goal;
}

/// Either the config refunds more than it takes, or a restart brings the part unpaid.
Goal items_come_from_nothing(const PartModel& model, PartIndex index) {
    if (index == PartIndex::none) return site_yields_a_second_kit(model);
    const Part& part = model.type()[index];
    if (!model.with_dismantling_tool().contains(index)) return {};

    const auto is_overdrawn = [](std::int64_t credit) { return credit < 0; };
    std::vector<std::int64_t> credit(part.materials.size());
    if (model.twins(index).empty()) credit = least_taken(model.type(), part);
    for (const Material& material : part.materials) {
        if (material.lockable) continue;
        credit[account_of(part, material.item)] -= refund(material.quantity, level_pristine, model.rules());
    }
    if (std::ranges::none_of(credit, is_overdrawn)) return {};
    return {.approaches = {{PartSet::of(index)}},
            .is_met = [is_overdrawn](const Position& position,
                                     Events /*events*/) { return std::ranges::any_of(position.credit, is_overdrawn); },
            .audited_part = index};
}

/// A frame that stands can only prevent the error, so it is looked for under the gate alone.
Goal script_fails(const PartModel& model, PartIndex gate) {
    if (gate == PartIndex::none) return {};
    Goal goal{.is_met = [gate](const Position& /*position*/, Events events) {
        return has_event(events, EventKind::script_failed, gate);
    }};
    for (const PartIndex target : model.type()[gate].required.parts & model.raidable()) {
        const PartSet standing = PartSet::of(gate) | PartSet::of(target);
        raid_parts(model.type(), model.rules(), standing, PartSet::of(target), [&](Fate fate, PartIndex, int) {
            if (fate == Fate::script_failed) goal.approaches.push_back({standing});
        });
    }
    return goal;
}

}  // namespace

Goal part_is_built(const PartModel& model, PartIndex part) {
    Goal goal{.is_met = [part](const Position& /*position*/, Events events) {
        return has_event(events, EventKind::part_built, part) || has_event(events, EventKind::sheltered, part);
    }};
    if (model.may_stand().contains(part) || !model.type()[part].shelter.empty()) {
        approach_by_building(goal, model, part);
    }
    return goal;
}

Goal parts_stand_together(PartSet parts) {
    return {.approaches = {{parts, 0}}, .is_met = while_it_lasts([parts](const Structure& structure) {
                                            return structure.built().contains_all(parts);
                                        })};
}

Goal raid_has_event(PartSet standing, std::function<bool(const Event&)> is_wanted) {
    return {.approaches = {{standing}},
            .is_met = [is_wanted = std::move(is_wanted)](const Position& /*position*/, Events events) {
                return std::ranges::any_of(events, is_wanted);
            }};
}

// A client shows the parts of the sync words, so it is wrong exactly when they are.
const std::array<ProvableInvariant, 8> provable_invariants = {{
    {"cascade-complete", part_floats},
    {"no-conflict", part_stands_with_a_rival},
    {"sync-round-trip", sync_bit_is_wrong},
    {"gate-exception", gate_outlives_its_part},
    {"no-script-error", script_fails},
    {"action-takes-effect", action_has_no_effect},
    {"materials-conserved", items_come_from_nothing},
    {"clients-converge", sync_bit_is_wrong, true},
}};

}  // namespace stockade::proof
