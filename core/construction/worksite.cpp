#include "core/construction/worksite.hpp"

#include <algorithm>

#include "core/construction/cascade.hpp"
#include "core/construction/judge.hpp"

namespace stockade {

Event& Worksite::report(EventKind kind, PartIndex part) {
    Event& event = journal_.emplace_back();
    event.kind = kind;
    event.part = part;
    event.label = structure_.label();
    event.type = type_.index;
    return event;
}

// Items

void Worksite::attach(SlotIndex slot, const Stack& brought) {
    STOCKADE_DEBUG_ASSERT(type_[slot].attachable && !structure_.is_locked(slot));
    Stack stack = structure_.stack(slot);
    stack.count += brought.count;
    stack.ruined = stack.ruined || brought.ruined;
    if (slot == type_.lock_slot) stack.code = brought.code;
    structure_.set_stack(slot, stack);

    Event& event = report(EventKind::attached);
    event.slot = slot;
    event.item = type_[slot].item;
    event.count = brought.count;
    if (slot == type_.lock_slot) report(EventKind::gate_locked);
}

void Worksite::pass_health_to_zone(SlotIndex slot) {
    if (rules_ != RuleSet::dayz_1_29 || type_[slot].hybrid_zone == ZoneIndex::none) return;
    set_health(type_[slot].hybrid_zone, structure_.stack(slot).ruined ? 0 : type_[slot].hybrid_health);
}

/// Takes up to `count` items out of a slot.
void Worksite::take(SlotIndex slot, std::int64_t count, EventKind fate, PartIndex part) {
    Stack stack = structure_.stack(slot);
    const std::int64_t taken = std::min(count, stack.count);
    if (taken == 0) return;
    stack.count -= taken;
    if (stack.empty() && stack.mounted) report(EventKind::wire_unmounted).slot = slot;
    structure_.set_stack(slot, stack.empty() ? Stack{} : stack);

    Event& event = report(fate, part);
    event.slot = slot;
    event.item = type_[slot].item;
    event.count = taken;
}

void Worksite::use_up(const Material& material, std::int64_t quantity, EventKind fate, PartIndex part) {
    if (!material.lockable) take(material.slot, material.quantity < 0 ? total_max : quantity, fate, part);
}

void Worksite::drop(SlotIndex slot) {
    if (!structure_.holds(slot)) return;
    ground_.add(type_[slot].item, structure_.stack(slot).count);
    take(slot, total_max, EventKind::dropped, PartIndex::none);
}

void Worksite::drop_everything() {
    for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) drop(id_at<SlotIndex>(slot));
}

void Worksite::drop_kit(PartIndex base) {
    ground_.add(type_.kit, 1);
    Event& event = report(EventKind::kit_dropped, base);
    event.item = type_.kit;
    event.count = 1;
    event.health = structure_.kit_health;
}

void Worksite::fold() { drop_kit(PartIndex::none); }

// Gates, wire and zones

void Worksite::swing_gate(bool open) {
    STOCKADE_DEBUG_ASSERT(open != structure_.open);
    // A gate that is turned back part of the way round has only that far to go.
    structure_.swing_ends_at = now_ + gate_swing_time - structure_.swing_left(now_);
    structure_.open = open;
    dirty_ = true;
    report(open ? EventKind::gate_opened : EventKind::gate_closed);
}

void Worksite::mount(SlotIndex slot) {
    Stack wire = structure_.stack(slot);
    wire.mounted = true;
    structure_.set_stack(slot, wire);
    report(EventKind::wire_mounted).slot = slot;
    if (const ZoneIndex zone = type_[slot].wire_zone; zone != ZoneIndex::none) set_health(zone, type_[zone].health);
}

void Worksite::unmount(SlotIndex slot) {
    Stack wire = structure_.stack(slot);
    wire.mounted = false;
    structure_.set_stack(slot, wire);
    report(EventKind::wire_unmounted).slot = slot;
}

void Worksite::set_health(ZoneIndex zone, Health health) {
    if (health == structure_.health(zone)) return;
    structure_.set_health(zone, health);
    Event& event = report(EventKind::zone_changed);
    event.zone = zone;
    event.health = health;

    const SlotIndex slot = type_[zone].wire;
    if (health > 0 || slot == SlotIndex::none || !structure_.stack(slot).mounted) return;
    Stack wire = structure_.stack(slot);
    wire.ruined = true;
    structure_.set_stack(slot, wire);
    unmount(slot);
}

// Building

void Worksite::note_interaction(const Part& part, Interaction interaction) {
    structure_.last_action = {part.id, interaction, now_ + last_action_time};
    dirty_ = true;
}

void Worksite::build(const Part& part) {
    STOCKADE_DEBUG_ASSERT(structure_.takes_actions());
    for (const Material& material : part.materials)
        use_up(material, material.quantity, EventKind::built_in, part.index);
    if (!part.shelter.empty()) return finish_shelter(part);

    // The game builds a part by setting its bit and reading the words back.
    if (rules_ == RuleSet::standard || has_sync_bit(part.id)) {
        structure_.set_built(structure_.built() | PartSet::of(part.index));
        structure_.sync.set(part.id);
        report(EventKind::part_built, part.index);
    }
    note_interaction(part, Interaction::build);
    if (const ZoneIndex zone = part.zone[rules_]; zone != ZoneIndex::none) set_health(zone, type_[zone].health);
    if (part.is_base) drop_kit(part.index);
}

void Worksite::finish_shelter(const Part& part) {
    drop_everything();
    structure_.reset(structure_.label(), type_);
    structure_.shelter = part.index;
    dirty_ = true;
    report(EventKind::sheltered, part.index);
}

void Worksite::repair(const Part& part) {
    for (const Material& material : part.materials) {
        use_up(material, repair_cost(material.quantity), EventKind::repaired_in, part.index);
    }
    const ZoneIndex zone = part.zone[rules_];
    STOCKADE_DEBUG_ASSERT(zone != ZoneIndex::none && structure_.level_of(part, rules_) > level_pristine);
    const Health better = type_[zone].level_tops[structure_.level_of(part, rules_) - 1];
    set_health(zone, std::max(better, structure_.health(zone)));
}

// Removing

void Worksite::release_gate() {
    if (structure_.open) swing_gate(false);
    drop(type_.lock_slot);
}

/// Destroys the stacks that are still attached when a base goes, except those that dismantling it unlocks.
void Worksite::lose_what_is_left(const Part& base, Interaction interaction) {
    for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) {
        const bool is_freed = interaction == Interaction::dismantle && type_.slots[slot].locked_by.contains(base.index);
        if (!is_freed) take(id_at<SlotIndex>(slot), total_max, EventKind::lost, base.index);
    }
}

void Worksite::remove(const Part& part, Interaction interaction) {
    STOCKADE_DEBUG_ASSERT(structure_.built().contains(part.index));
    structure_.set_built(structure_.built() - PartSet::of(part.index));
    structure_.sync.clear(part.id);
    note_interaction(part, interaction);

    if (part.index == type_.gate && !type_.spec->follows_scripts(rules_)) release_gate();
    for (const SlotIndex slot : part.supported_slots) drop(slot);
    if (part.is_base && !structure_.is_being_deleted()) {
        if (type_.spec->follows_scripts(rules_) && !type_.spec_of(part.index).platform_support.empty()) {
            lose_what_is_left(part, interaction);
        }
        drop_everything();
        structure_.deleted_at = now_ + deletion_time;
        report(EventKind::condemned);
    }
}

void Worksite::dismantle(const Part& part) {
    report(EventKind::part_dismantled, part.index);
    const int level = structure_.level_of(part, rules_);
    for (const Material& material : part.materials) {
        if (material.lockable) continue;
        const std::int64_t count = refund(material.quantity, level, rules_);
        ground_.add(material.item, count);
        Event& event = report(EventKind::refunded, part.index);
        event.item = material.item;
        event.count = count;
    }
    remove(part, Interaction::dismantle);
}

void Worksite::destroy(const Part& part) {
    for (const Material& material : part.materials) {
        if (material.lockable) take(material.slot, total_max, EventKind::lost, part.index);
    }
    if (const ZoneIndex zone = part.zone[rules_]; zone != ZoneIndex::none) set_health(zone, 0);
    for (const SlotIndex slot : part.framed_slots) drop(slot);
    remove(part, Interaction::destroy);
}

void Worksite::destroy_cycle(const Part& part) {
    if (const ZoneIndex zone = part.zone[rules_]; zone != ZoneIndex::none) {
        const Health left = structure_.health(zone) - type_[zone].health / 4;
        if (left >= hit_point) return set_health(zone, left);
    }
    report(EventKind::part_destroyed, part.index);
    destroy(part);
}

// Raids

void Worksite::raid(ZoneIndex zone, Health damage) {
    const Health lost = std::min(damage, structure_.health(zone));
    Event& event = report(EventKind::zone_raided);
    event.zone = zone;
    event.damage = lost;
    set_health(zone, structure_.health(zone) - lost);
    if (lost == 0 || structure_.health(zone) > 0) return;

    const auto carry_out = [&](Fate fate, PartIndex part, int depth) {
        constexpr std::array kinds = {EventKind::part_destroyed, EventKind::part_fell, EventKind::gate_spared,
                                      EventKind::script_failed};
        report(kinds[index_of(fate)], part).depth = static_cast<std::uint8_t>(depth);
        if (fate == Fate::destroyed || fate == Fate::fell) destroy(type_[part]);
        if (fate == Fate::fell && part == type_.gate) release_gate();
    };
    raid_parts(type_, rules_, structure_.built(), type_[zone].victims[rules_], carry_out);
}

}  // namespace stockade
