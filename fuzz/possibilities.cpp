#include "fuzz/possibilities.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

bool some_tool_fits(const StructureType& type, const Content& content, std::uint32_t ToolSpec::* mask,
                    std::uint32_t wanted) {
    return type.family == Family::shelter_site ||
           std::ranges::any_of(content.spec().tools, [&](const ToolSpec& tool) { return (tool.*mask & wanted) != 0; });
}

bool can_fill(const StructureType& type, const Slot& slot, PartSet standing) {
    return slot.attachable && slot.required.met_by(standing) && (!slot.needs_base || standing.intersects(type.bases));
}

bool can_supply(const StructureType& type, const Part& part, PartSet standing) {
    return std::ranges::all_of(part.materials, [&](const Material& material) {
        return can_fill(type, type[material.slot], standing) && material.quantity <= type[material.slot].stack_max;
    });
}

/// A shelter's part is built, but never stands.
PartSet standing_among(PartSet built, const StructureType& type) {
    for (const PartIndex part : built) built.erase(type[part].shelter.empty() ? PartIndex::none : part);
    return built;
}

}  // namespace

PartSet buildable_in_some_game(const StructureType& type, const WorldSetup& setup) {
    PartSet buildable;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        const PartSet standing = standing_among(buildable, type);
        for (const PartIndex index : type.all_parts - buildable) {
            const Part& part = type[index];
            const bool takes_effect =
                setup.rules == RuleSet::standard || has_sync_bit(part.id) || !part.shelter.empty();
            if (takes_effect && part.required.met_by(standing) && !part.conflicted.intersects(part.required.parts) &&
                can_supply(type, part, standing) &&
                some_tool_fits(type, *setup.content, &ToolSpec::builds, part.build_tools)) {
                buildable.insert(index);
                has_grown = true;
            }
        }
    }
    return buildable;
}

std::optional<Branch> sync_word_branch(const Part& part) {
    if (!has_sync_bit(part.id) || !part.shelter.empty()) return std::nullopt;
    return id_at<Branch>(index_of(Branch::sync_word_1) + (part.id - 1) / sync_word_bits);
}

Possibilities::Possibilities(const WorldSetup& setup, const Subjects& subjects)
    : setup_(setup), has_tools_(!setup.content->spec().tools.empty()) {
    allow_if(true, Verb::wait, Verb::save, Verb::restart, Verb::crash, Verb::connect, Verb::disconnect,
             Verdict::already_connected, Verdict::no_client, Verdict::no_packet);
    for (const TypeIndex type : subjects.structures) consider_type((*setup.content)[type]);
    for (const TileTypeIndex tile : subjects.tiles) consider_tile((*setup.content)[tile]);
    allow_if(allows(Verb::place) || allows(Verb::tile), Verb::delay, Verb::drop, Verb::duplicate, Verb::reorder,
             Verdict::name_taken, Branch::late_join, Branch::client_settled);
}

void Possibilities::consider_type(const StructureType& type) {
    allow_if(true, Verb::place, Verb::fold, Verb::stand, Verb::cancel, Verdict::no_structure, Verdict::no_slot,
             Verdict::no_part, Verdict::no_zone, Verdict::not_built, Verdict::no_gate, Verdict::no_lock, Verdict::busy,
             Verdict::not_begun, Branch::begun_action_failed);
    allow_if(has_tools_, Verb::hold);

    const PartSet buildable = buildable_in_some_game(type, setup_);
    const PartSet standing = standing_among(buildable, type);
    allow_if(!buildable.empty(), Verb::build);
    allow_if(buildable != standing, Branch::shelter_finished);
    for (const Part& part : type.parts) consider_part(type, part, standing);
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) consider_slot(type, id_at<SlotIndex>(slot), standing);
    for (const Zone& zone : type.zones) {
        if (!zone.namesakes.empty() && !zone.namesakes.intersects(standing)) continue;
        setup_.settings.disable_base_damage ? allow(Verdict::invulnerable) : allow(Verb::damage);
    }
    allow_if(standing.contains(type.gate), Verb::open, Verb::close, Verdict::gate_open, Verdict::gate_closed);
}

void Possibilities::consider_slot(const StructureType& type, SlotIndex index, PartSet standing) {
    const Slot& slot = type[index];
    if (!slot.attachable) return;
    allow_if(true, Verdict::slot_empty, Verdict::not_mounted);
    allow_if(!slot.mountable, Verdict::not_mountable);
    allow_if(slot.needs_base || !slot.required.met_by({}) || index == type.lock_slot ||
                 type.family == Family::territory_flag,
             Verdict::slot_unavailable);
    if (!can_fill(type, slot, standing) || (index == type.lock_slot && !standing.contains(type.gate))) return;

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

void Possibilities::consider_part(const StructureType& type, const Part& part, PartSet standing) {
    allow_if(part.has_collision_box, Verb::obstacle, Verb::clear, Verb::enter);
    allow_if(!part.has_collision_box, Verdict::no_collision_box);
    allow_if(!part.required.met_by({}), Verdict::missing_required);
    if (!part.required.met_by(standing)) return;
    allow_if((part.conflicted - PartSet::of(part.index)).intersects(standing), Verdict::conflict);
    allow_if(!part.materials.empty(), Verdict::missing_materials);
    if (!can_supply(type, part, standing)) return;
    allow_if(has_tools_ || type.family != Family::shelter_site, Verdict::wrong_tool);
    if (!some_tool_fits(type, *setup_.content, &ToolSpec::builds, part.build_tools)) return;
    allow_if(!part.materials.empty(), Verdict::ruined_materials);
    allow_if(type.family != Family::shelter_site, Verdict::ruined_tool);
    allow_if(part.has_collision_box && !setup_.settings.disable_collision_check, Verdict::blocked);
    if (!standing.contains(part.index)) return;

    allow(Verdict::already_built);
    allow_if(part.is_base, Verdict::not_empty);
    if (const std::optional<Branch> word = sync_word_branch(part)) allow(*word);
    consider_removal(type, part, standing);
    consider_raid(type, part, standing);
}

void Possibilities::consider_removal(const StructureType& type, const Part& part, PartSet standing) {
    const bool is_vulnerable = !setup_.settings.disable_base_damage;
    const bool can_dismantle = some_tool_fits(type, *setup_.content, &ToolSpec::dismantles, part.dismantle_tools);
    allow_if(part.dependents.intersects(standing), Verdict::has_dependents);
    allow_if(can_dismantle, Verb::dismantle, Verdict::prone);
    allow_if(can_dismantle && !part.is_base, Verdict::wrong_side);
    allow_if(has_tools_, Verdict::undamaged);
    allow_if(has_tools_ && !is_vulnerable, Verdict::invulnerable);
    allow_if(has_tools_ && is_vulnerable, Verb::destroy);
    allow_if(has_tools_ && is_vulnerable && part.zone[setup_.rules] != ZoneIndex::none, Verb::repair);
    allow_if(part.is_base && (can_dismantle || (has_tools_ && is_vulnerable)), Branch::structure_deleted,
             Branch::crash_during_deletion);
}

void Possibilities::consider_raid(const StructureType& type, const Part& part, PartSet standing) {
    const auto destroys_it = [&](const Zone& zone) { return zone.victims[setup_.rules].contains(part.index); };
    if (setup_.settings.disable_base_damage || std::ranges::none_of(type.zones, destroys_it)) return;

    const PartSet frames = type.frames() & standing;
    const bool goes_on = setup_.rules == RuleSet::standard;
    PartSet fallen = PartSet::of(part.index);
    for (PartSet level = part.dependents & standing; !level.empty();) {
        allow(fallen.size() == 1 ? Branch::cascade : Branch::cascade_two_deep);
        fallen |= level;
        PartSet next;
        for (const PartIndex dependent : level) next |= type[dependent].dependents;
        level = goes_on ? (next & standing) - fallen : PartSet{};
    }
    for (const PartIndex gate : fallen - PartSet::of(part.index)) {
        allow_if(type[gate].is_gate, Branch::gate_fell);
        allow_if(type[gate].is_gate && !(frames - fallen).empty(), Branch::gate_spared);
    }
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
