#include "testing/harness/plain_checker.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace stockade::test {
namespace {

const PlainStructure* structure_in(const PlainWorld& world, const std::string& label) {
    const auto found = world.scene.structures.find(label);
    return found == world.scene.structures.end() || found->second.deleted_at ? nullptr : &found->second;
}

bool has_a_frame(const PlainStructure& structure) {
    return structure.stands("wall_base_down") || structure.stands("wall_base_up");
}

}  // namespace

void PlainChecker::expect(bool holds, const char* invariant) {
    if (!holds) broken_.insert(invariant);
}

Verdict PlainChecker::apply(const PlainAction& action) {
    if (loads(action.verb)) audit();

    // Only what the action names is kept for comparing; a copy of the whole world would be padding.
    const PlainStructure* target = structure_in(world_, action.label);
    const std::optional<PlainStructure> before = target == nullptr ? std::nullopt : std::optional(*target);
    const Verdict verdict = world_.apply(action);
    since_audit_.emplace_back(action, verdict);
    if (verdict != Verdict::accepted) {
        expect(world_.events.empty() && (!before || *before == *target), "refusal-changes-nothing");
        return verdict;
    }

    if (action.verb == Verb::place) {
        ledger_.taken.erase(action.label);
        ledger_.yielded_kit.erase(action.label);
    }
    if (action.verb == Verb::save || action.verb == Verb::restart) saved_ledger_ = ledger_;
    if (loads(action.verb)) {
        ledger_ = saved_ledger_;
        for (const auto& [label, structure] : world_.scene.structures) check_parts(structure);
    }
    for (const PlainEvent& event : world_.events) {
        enter(event);
        check_event(event);
    }
    check_effect(action);
    return verdict;
}

void PlainChecker::check_event(const PlainEvent& event) {
    expect(event.kind != EventKind::script_failed, "no-script-error");
    const bool changes_part = event.kind == EventKind::part_built || removes_part(event.kind);
    if (!changes_part && event.kind != EventKind::gate_spared) return;
    const PlainStructure* structure = structure_in(world_, event.label);
    if (structure == nullptr) return;
    if (event.kind == EventKind::gate_spared) expect(has_a_frame(*structure), "gate-exception");
    if (event.kind == EventKind::part_fell) {
        expect(!structure->part(event.part)->is_gate || !has_a_frame(*structure), "gate-exception");
    } else {
        check_parts(*structure);
    }
}

void PlainChecker::check_parts(const PlainStructure& structure) {
    expect(structure.parts_in_words() == structure.built, "sync-round-trip");
    for (const PartSpec& part : structure.type->parts) {
        if (!structure.stands(part.name)) continue;
        expect(structure.has_all_required(part) || (part.is_gate && has_a_frame(structure)), "cascade-complete");
        for (const std::string& rival : part.conflicted) expect(!structure.stands(rival), "no-conflict");
    }
    const bool is_in_use = structure.open || structure.stack(plain_lock_slot) != nullptr;
    expect(!is_in_use || structure.gate_state() != "none", "gate-exception");
}

void PlainChecker::check_effect(const PlainAction& action) {
    const PlainStructure* structure = structure_in(world_, action.label);
    if (structure == nullptr || action.begun) return;
    if (action.verb == Verb::build) {
        expect(structure->stands(action.name) || !structure->shelter.empty(), "action-takes-effect");
    }
    if (action.verb == Verb::damage && structure->health(*structure->zone(action.name)) == 0) {
        for (const std::string& part : structure->built)
            expect(!equals_ignoring_case(part, action.name), "action-takes-effect");
    }
}

void PlainChecker::enter(const PlainEvent& event) {
    switch (event.kind) {
        case EventKind::attached: ledger_.in_play[event.item] += event.amount; break;
        case EventKind::built_in: ledger_.taken[event.label][event.part][event.item] += event.amount; [[fallthrough]];
        case EventKind::repaired_in:
        case EventKind::lost: ledger_.in_play[event.item] -= event.amount; break;
        case EventKind::refunded:
            ledger_.in_play[event.item] += event.amount;
            expect((ledger_.taken[event.label][event.part][event.item] -= event.amount) >= 0, "materials-conserved");
            break;
        case EventKind::kit_dropped:
            ++ledger_.in_play[event.item];
            expect(ledger_.yielded_kit.insert(event.label).second, "materials-conserved");
            break;
        default:
            if (removes_part(event.kind)) ledger_.taken[event.label].erase(event.part);
    }
}

void PlainChecker::audit() {
    audit_save();
    audit_ledger();
    audit_second_run();
}

void PlainChecker::audit_save() {
    const PlainScene loaded = after_saving(world_.scene);
    expect(loaded.ground == world_.scene.ground && loaded.now == world_.scene.now, "sync-round-trip");
    for (const auto& [label, after] : loaded.structures) {
        const PlainStructure& before = world_.scene.structures.at(label);
        check_parts(before);
        expect(after.built == before.built && after.stacks == before.stacks && after.damaged == before.damaged &&
                   after.open == before.open && after.kit_health == before.kit_health,
               "sync-round-trip");
    }
}

void PlainChecker::audit_ledger() {
    std::map<std::string, std::int64_t> missing = ledger_.in_play;
    for (const auto& [item, count] : world_.scene.ground) missing[item] -= count;
    for (const auto& [label, structure] : world_.scene.structures) {
        for (const auto& [slot, stack] : structure.stacks) missing[to_lower(structure.slot(slot)->item)] -= stack.count;
    }
    for (const auto& [item, count] : missing) expect(count == 0, "materials-conserved");
}

void PlainChecker::audit_second_run() {
    for (const auto& [action, verdict] : since_audit_)
        expect(audited_.apply(action) == verdict, "replay-deterministic");
    since_audit_.clear();
    expect(audited_.scene.structures == world_.scene.structures && audited_.scene.ground == world_.scene.ground,
           "replay-deterministic");
}

}  // namespace stockade::test
