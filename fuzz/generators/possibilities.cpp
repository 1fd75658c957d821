#include "fuzz/generators/possibilities.hpp"

#include <algorithm>
#include <bit>

#include "core/construction/cascade.hpp"
#include "core/construction/judge.hpp"

namespace stockade {
namespace {

/// What the prover cannot decide is taken to be possible, so that a campaign that misses it says so.
bool may_happen(proof::Prover& prover, proof::Goal goal) {
    return prover.can_happen(std::move(goal)) != proof::Answer::no;
}

/// A shelter's part is built, but never stands; a twin stands without being built.
PartSet standing_among(PartSet built, const proof::PartModel& model) {
    PartSet standing;
    for (const PartIndex part : built& model.may_stand()) standing |= PartSet::of(part) | model.twins(part);
    return standing;
}

}  // namespace

std::optional<Branch> sync_word_branch(const Part& part) {
    if (!has_sync_bit(part.id) || !part.shelter.empty()) return std::nullopt;
    return id_at<Branch>(index_of(Branch::sync_word_1) + (part.id - 1) / sync_word_bits);
}

Possibilities::Possibilities(const WorldSetup& setup, const PlayedTypes& played)
    : setup_(setup), has_tools_(!setup.content->spec().tools.empty()) {
    allow_if(true, Verb::wait, Verb::save, Verb::restart, Verb::crash, Verb::connect, Verb::disconnect,
             Verdict::already_connected, Verdict::no_client, Verdict::no_packet);
    for (const TypeIndex type : played.structures) {
        proof::Prover prover((*setup.content)[type], setup);
        consider_type(prover);
    }
    for (const TileTypeIndex tile : played.tiles) consider_tile((*setup.content)[tile]);
    allow_if(allows(Verb::place) || allows(Verb::tile), Verb::delay, Verb::drop, Verb::duplicate, Verb::reorder,
             Verdict::name_taken, Branch::late_join, Branch::client_settled);
}

void Possibilities::consider_type(proof::Prover& prover) {
    const StructureType& type = prover.model().type();
    allow_if(true, Verb::place, Verb::fold, Verb::stand, Verb::cancel, Verdict::no_structure, Verdict::no_slot,
             Verdict::no_part, Verdict::no_zone, Verdict::not_built, Verdict::no_gate, Verdict::no_lock, Verdict::busy,
             Verdict::not_begun, Branch::begun_action_failed);
    allow_if(has_tools_, Verb::hold);

    const PartSet buildable = buildable_[type.index] = prover.buildable().possibly();
    const PartSet standing = standing_among(buildable, prover.model());
    allow_if(!buildable.empty(), Verb::build);
    allow_if(!standing.contains_all(buildable), Branch::shelter_finished);
    for (const Part& part : type.parts) consider_part(prover, part, standing);
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot)
        consider_slot(prover, id_at<SlotIndex>(slot), standing);
    for (const Zone& zone : type.zones) {
        if (!zone.namesakes.empty() && !zone.namesakes.intersects(standing)) continue;
        setup_.settings.disable_base_damage ? allow(Verdict::invulnerable) : allow(Verb::damage);
    }
    allow_if(standing.contains(type.gate), Verb::open, Verb::close, Verdict::gate_open, Verdict::gate_closed);
}

void Possibilities::consider_slot(proof::Prover& prover, SlotIndex index, PartSet standing) {
    const StructureType& type = prover.model().type();
    const Slot& slot = type[index];
    if (!slot.attachable) return;
    allow_if(true, Verdict::slot_empty, Verdict::not_mounted);
    allow_if(!slot.mountable, Verdict::not_mountable);
    allow_if(slot.needs_base || !slot.required.met_by({}) || index == type.lock_slot ||
                 type.family == Family::territory_flag,
             Verdict::slot_unavailable);
    const PartSet needed = slot.required.parts | PartSet::of(index == type.lock_slot ? type.gate : PartIndex::none);
    if (!prover.model().may_fill(index) || !may_happen(prover, proof::parts_stand_together(needed))) return;

    allow_if(true, Verb::attach, Verb::detach, Verdict::not_empty);
    allow_if(slot.stack_max < total_max, Verdict::slot_full);
    allow_if(slot.floor_height > reach_up_max, Verdict::too_low);
    allow_if(slot.locked_by.intersects(standing), Verdict::slot_locked);
    allow_if(index == type.flag_slot, Verdict::locked);
    allow_if(index == type.lock_slot, Verb::unlock, Verdict::locked, Verdict::wrong_code, Verdict::slot_locked,
             Branch::gate_locked);
    allow_if(slot.mountable, Verb::mount, Verb::unmount, Verdict::already_mounted, Verdict::slot_locked,
             Verdict::ruined_materials);
    allow_if(slot.wire_zone != ZoneIndex::none && !setup_.settings.disable_base_damage, Branch::wire_ruined);
}

void Possibilities::consider_part(proof::Prover& prover, const Part& part, PartSet standing) {
    const proof::PartModel& model = prover.model();
    const StructureType& type = model.type();
    allow_if(part.has_collision_box, Verb::obstacle, Verb::clear, Verb::enter);
    allow_if(!part.has_collision_box, Verdict::no_collision_box);
    allow_if(!part.required.met_by({}), Verdict::missing_required);
    if (standing.contains(part.index)) {
        allow(Verdict::already_built);
        allow_if(part.is_base, Verdict::not_empty);
        consider_removal(model, part, standing);
        consider_cascade(prover, part);
    }

    const bool is_buildable = allows_building(type.index, part.index);
    const auto is_ready_beside = [&](PartSet others) {
        return may_happen(prover, proof::parts_stand_together(part.required.parts | others));
    };
    if (!is_buildable && (part.required.names_unknown_part || !is_ready_beside({}))) return;
    for (const PartIndex rival : part.conflicted - PartSet::of(part.index)) {
        allow_if(!allows(Verdict::conflict) && is_ready_beside(PartSet::of(rival)), Verdict::conflict);
    }
    if (!model.may_follow(part.index, {})) return;
    allow_if(!part.materials.empty(), Verdict::missing_materials);
    const auto may_be_supplied = [&](const Material& material) { return model.may_supply(material); };
    if (!std::ranges::all_of(part.materials, may_be_supplied)) return;
    allow_if(has_tools_ || type.family != Family::shelter_site, Verdict::wrong_tool);
    if (!model.with_building_tool().contains(part.index)) return;
    allow_if(!part.materials.empty(), Verdict::ruined_materials);
    allow_if(type.family != Family::shelter_site, Verdict::ruined_tool);
    allow_if(part.has_collision_box && !setup_.settings.disable_collision_check, Verdict::blocked);
    if (const std::optional<Branch> word = sync_word_branch(part)) allow_if(is_buildable, *word);
}

void Possibilities::consider_removal(const proof::PartModel& model, const Part& part, PartSet standing) {
    const bool can_cut = model.cuttable().contains(part.index);
    const bool can_dismantle = model.with_dismantling_tool().contains(part.index);
    allow_if(part.dependents.intersects(standing), Verdict::has_dependents);
    allow_if(can_dismantle, Verb::dismantle, Verdict::prone);
    const Worker outsider{.pose = {.side = Side::outside}, .rules = setup_.rules};
    allow_if(can_dismantle && !part.is_base && is_on_wrong_side(model.type(), outsider), Verdict::wrong_side);
    allow_if(has_tools_, Verdict::undamaged);
    allow_if(model.destroying_tool() != ToolIndex::none && !can_cut, Verdict::invulnerable);
    allow_if(can_cut, Verb::destroy);
    allow_if(model.repairable().contains(part.index), Verb::repair);
    allow_if(part.is_base && (can_dismantle || can_cut), Branch::structure_deleted, Branch::crash_during_deletion);
}

/// What can become of this part in a cascade.
void Possibilities::consider_cascade(proof::Prover& prover, const Part& part) {
    const proof::PartModel& model = prover.model();
    const PartSet targets = with_requirements(model.type(), part.required.parts) & model.raidable();
    const auto look_for = [&](Branch branch, EventKind kind, int depth_min, int depth_max) {
        const auto is_wanted = [&](const Event& event) {
            return event.kind == kind && event.part == part.index && event.depth >= depth_min &&
                   event.depth <= depth_max;
        };
        if (targets.empty() || allows(branch)) return;
        allow_if(may_happen(prover, proof::raid_has_event(PartSet::of(part.index), is_wanted)), branch);
    };
    if (part.required.parts.intersects(targets)) look_for(Branch::cascade, EventKind::part_fell, 1, 1);
    // A part that lists all that it rests on falls at once, unless it is a gate that waits for its frame.
    if (setup_.rules == RuleSet::standard && (part.is_gate || !part.required.parts.contains_all(targets))) {
        look_for(Branch::cascade_two_deep, EventKind::part_fell, 2, parts_max);
    }
    if (!part.is_gate) return;
    look_for(Branch::gate_fell, EventKind::part_fell, 1, parts_max);
    if (!model.type().frames().empty()) look_for(Branch::gate_spared, EventKind::gate_spared, 0, 0);
}

void Possibilities::consider_tile(const TileSpec& tile) {
    const auto points = static_cast<Connectivity>(tile.connectivity & connectivity_all);
    allow_if(true, Verdict::out_of_bounds, Verdict::unsupported, Verdict::no_tile);
    allow_if(points != 0, Verdict::underground);
    if (std::popcount(points) < shared_points_min) return;
    allow_if(true, Verb::tile, Verb::hit, Verb::remove);
    allow_if((tile.occupancy & occupancy_all) != 0, Verdict::occupied);

    // To hold another tile off flat ground, it needs two points above its foot.
    constexpr Connectivity bottom_points = 0x249249;
    const bool reaches_up = std::popcount(points & ~bottom_points) >= shared_points_min;
    allow_if(reaches_up || setup_.terrain != nullptr, Branch::collapse, Branch::collapse_of_many);
}

}  // namespace stockade
