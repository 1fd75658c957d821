// Whether an action on a structure is accepted. Each function lists its refusals in the order in which they apply.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/action.hpp"
#include "core/construction/structure.hpp"
#include "core/verdict.hpp"

namespace stockade {

/// What the rules ask about the player who acts.
struct Worker {
    Pose pose;
    const ToolSpec* tool = nullptr;
    bool tool_ruined = false;
    RuleSet rules = RuleSet::standard;
    bool is_finishing = false;  ///< a progress bar that began earlier has just ended

    bool tool_offers(std::uint32_t use) const { return tool != nullptr && tool->offers(use, rules); }
};

/// A player further than this below a floor cannot attach to it, in millimetres.
constexpr std::int32_t reach_up_max = 500;

constexpr std::int64_t repair_cost(std::int64_t quantity) { return std::max<std::int64_t>(1, quantity * 15 / 100); }

inline bool tool_fits(const StructureType& type, const Worker& worker, std::uint32_t ToolSpec::* mask,
                      std::uint32_t wanted) {
    if (type.family == Family::shelter_site) return worker.tool == nullptr;
    const std::uint32_t use = mask == &ToolSpec::builds ? tool_use::build : tool_use::dismantle;
    return worker.tool_offers(use) && (worker.tool->*mask & wanted) != 0;
}

inline bool holds_enough(const Structure& structure, SlotIndex slot, std::int64_t quantity, RuleSet rules) {
    if (quantity > 0 && !structure.type()[slot].is_counted[rules]) return false;
    return structure.stack(slot).count >= std::max<std::int64_t>(1, quantity);
}

/// The game's flag takes a player to be inside wherever they stand.
inline bool is_on_wrong_side(const StructureType& type, const Worker& worker) {
    const bool has_sides = type.family != Family::territory_flag || !type.spec->follows_scripts(worker.rules);
    return has_sides && worker.pose.side == Side::outside;
}

/// Entries are judged one by one, never summed, as the game does.
inline bool has_materials(const Structure& structure, const Part& part, RuleSet rules) {
    return std::ranges::all_of(part.materials, [&](const Material& material) {
        return holds_enough(structure, material.slot, material.quantity, rules);
    });
}

inline bool has_repair_materials(const Structure& structure, const Part& part, RuleSet rules) {
    return std::ranges::all_of(part.materials, [&](const Material& material) {
        return holds_enough(structure, material.slot, repair_cost(material.quantity), rules);
    });
}

inline bool has_ruined_materials(const Structure& structure, const Part& part) {
    return std::ranges::any_of(part.materials,
                               [&](const Material& material) { return structure.stack(material.slot).ruined; });
}

inline PartIndex lowest_unbuilt_part(const Structure& structure) {
    for (const PartIndex part : structure.type().parts_by_id) {
        if (!structure.built().contains(part)) return part;
    }
    return PartIndex::none;
}

inline bool slot_is_available(const Structure& structure, SlotIndex index) {
    const StructureType& type = structure.type();
    const Slot& slot = type[index];
    if (!slot.required.met_by(structure.built())) return false;
    if (slot.needs_base && !structure.has_base()) return false;
    if (!slot.required_with_partial_gate.met_by(structure.built()) && structure.gate() == GateState::partial)
        return false;
    if (index == type.lock_slot && (structure.gate() != GateState::full || structure.open)) return false;
    if (type.family != Family::territory_flag || index == type.flag_slot) return true;
    return slot.used_by.contains(lowest_unbuilt_part(structure));
}

inline Verdict judge_fold(const Structure& structure) {
    return structure.has_base() || structure.has_attachments() ? Verdict::not_empty : Verdict::accepted;
}

inline Verdict judge_attach(const Structure& structure, SlotIndex index, std::int64_t count, Pose pose) {
    const Slot& slot = structure.type()[index];
    if (structure.is_locked(index)) return Verdict::slot_locked;
    if (!slot_is_available(structure, index)) return Verdict::slot_unavailable;
    if (pose.height != right_height && pose.height < slot.floor_height - reach_up_max) return Verdict::too_low;
    if (structure.stack(index).count + count > slot.stack_max) return Verdict::slot_full;
    return Verdict::accepted;
}

inline Verdict judge_detach(const Structure& structure, SlotIndex slot) {
    if (structure.stack(slot).empty()) return Verdict::slot_empty;
    if (structure.is_locked(slot)) return Verdict::slot_locked;
    return Verdict::accepted;
}

/// The game asks some things only when an action begins, and not again while its progress bar runs.
inline bool is_past_first_checks(const Structure& structure, const Worker& worker) {
    return worker.is_finishing && structure.type().spec->follows_scripts(worker.rules);
}

/// `occupied` holds the parts with an obstacle or another player at the centre of their collision box.
inline Verdict judge_build(const Structure& structure, const Part& part, const Worker& worker, PartSet occupied) {
    const PartSet built = structure.built();
    if (structure.open && !is_past_first_checks(structure, worker)) return Verdict::gate_open;
    if (built.contains(part.index)) return Verdict::already_built;
    if (!part.required.met_by(built)) return Verdict::missing_required;
    if (built.intersects(part.conflicted)) return Verdict::conflict;
    if (!has_materials(structure, part, worker.rules)) return Verdict::missing_materials;
    if (!tool_fits(structure.type(), worker, &ToolSpec::builds, part.build_tools)) return Verdict::wrong_tool;
    if (has_ruined_materials(structure, part)) return Verdict::ruined_materials;
    if (worker.tool_ruined) return Verdict::ruined_tool;
    if (occupied.intersects(part.encloses)) return Verdict::blocked;
    return Verdict::accepted;
}

inline PartSet buildable_among(PartSet candidates, const Structure& structure, const Worker& worker, PartSet occupied) {
    PartSet buildable;
    for (const PartIndex part : structure.type().ready_parts(structure.built()) & candidates) {
        if (judge_build(structure, structure.type()[part], worker, occupied) == Verdict::accepted)
            buildable.insert(part);
    }
    return buildable;
}

inline Verdict judge_dismantle(const Structure& structure, const Part& part, const Worker& worker) {
    if (structure.is_claimed()) return Verdict::locked;
    if (!structure.built().contains(part.index)) return Verdict::not_built;
    if (structure.built().intersects(part.dependents)) return Verdict::has_dependents;
    if (!tool_fits(structure.type(), worker, &ToolSpec::dismantles, part.dismantle_tools)) return Verdict::wrong_tool;
    if (part.is_gate && structure.open) return Verdict::gate_open;
    if (worker.tool_ruined) return Verdict::ruined_tool;
    if (worker.pose.stance == Stance::prone) return Verdict::prone;
    if (is_on_wrong_side(structure.type(), worker) && !part.is_base) return Verdict::wrong_side;
    return Verdict::accepted;
}

/// `disableBaseDamage` protects only zones, and the game's script destroys a part with no zone without asking its
/// health.
inline bool is_invulnerable(const StructureType& type, const Part& part, RuleSet rules, Settings settings) {
    return settings.disable_base_damage && (!type.spec->follows_scripts(rules) || part.zone.dayz != ZoneIndex::none);
}

inline Verdict judge_destroy(const Structure& structure, const Part& part, const Worker& worker, Settings settings) {
    if (!structure.built().contains(part.index)) return Verdict::not_built;
    if (structure.built().intersects(part.dependents)) return Verdict::has_dependents;
    if (!worker.tool_offers(tool_use::destroy)) return Verdict::wrong_tool;
    if (is_invulnerable(structure.type(), part, worker.rules, settings)) return Verdict::invulnerable;
    if (worker.tool_ruined) return Verdict::ruined_tool;
    return Verdict::accepted;
}

inline Verdict judge_repair(const Structure& structure, const Part& part, const Worker& worker) {
    if (!structure.built().contains(part.index) && !is_past_first_checks(structure, worker)) return Verdict::not_built;
    const int level = structure.level_of(part, worker.rules);
    if (level == level_pristine || level == level_ruined) return Verdict::undamaged;
    if (!has_repair_materials(structure, part, worker.rules)) return Verdict::missing_materials;
    if (!worker.tool_offers(tool_use::repair)) return Verdict::wrong_tool;
    if (worker.tool_ruined) return Verdict::ruined_tool;
    return Verdict::accepted;
}

inline Verdict judge_damage(const Structure& structure, const Zone& zone, Settings settings) {
    if (!zone.namesakes.empty() && !structure.built().intersects(zone.namesakes)) return Verdict::not_built;
    if (settings.disable_base_damage) return Verdict::invulnerable;
    return Verdict::accepted;
}

inline Verdict judge_open(const Structure& structure) {
    if (structure.gate() == GateState::none) return Verdict::no_gate;
    if (structure.open) return Verdict::gate_open;
    if (structure.has_lock()) return Verdict::locked;
    return Verdict::accepted;
}

inline Verdict judge_close(const Structure& structure) {
    if (structure.gate() == GateState::none) return Verdict::no_gate;
    if (!structure.open) return Verdict::gate_closed;
    return Verdict::accepted;
}

inline Verdict judge_unlock(const Structure& structure, std::int32_t code) {
    if (!structure.has_lock()) return Verdict::no_lock;
    if (structure.stack(structure.type().lock_slot).code != code) return Verdict::wrong_code;
    return Verdict::accepted;
}

inline Verdict judge_reach_of_wire(const Structure& structure, const Worker& worker) {
    if (!structure.type().spec->follows_scripts(worker.rules)) return Verdict::accepted;
    if (structure.open) return Verdict::gate_open;
    return is_on_wrong_side(structure.type(), worker) ? Verdict::wrong_side : Verdict::accepted;
}

inline Verdict judge_mount(const Structure& structure, SlotIndex slot, const Worker& worker) {
    if (!structure.type()[slot].mountable) return Verdict::not_mountable;
    if (structure.stack(slot).empty()) return Verdict::slot_empty;
    if (structure.stack(slot).mounted) return Verdict::already_mounted;
    if (structure.stack(slot).ruined) return Verdict::ruined_materials;
    return judge_reach_of_wire(structure, worker);
}

inline Verdict judge_unmount(const Structure& structure, SlotIndex slot, const Worker& worker) {
    return structure.stack(slot).mounted ? judge_reach_of_wire(structure, worker) : Verdict::not_mounted;
}

}  // namespace stockade
