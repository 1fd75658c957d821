#include "core/construction/families.hpp"

#include <string>
#include <utility>

#include "base/text.hpp"

namespace stockade {
namespace {

bool holds_logs(const Slot& slot, const Vocabulary& vocabulary) {
    return equals_ignoring_case(vocabulary.items[slot.item], "WoodenLog");
}

void compile_fence(StructureType& type, const Vocabulary& vocabulary) {
    for (Slot& slot : type.slots) slot.needs_base = !holds_logs(slot, vocabulary);

    const std::pair<std::string_view, PartIndex> hung_on_frames[] = {{"Wall_Barbedwire_1", type.lower_frame},
                                                                     {"Wall_Barbedwire_2", type.upper_frame},
                                                                     {"Wall_Camonet", type.upper_frame}};
    for (const auto& [name, frame] : hung_on_frames) {
        const SlotIndex slot = slot_called(type, vocabulary, name);
        if (slot == SlotIndex::none) continue;
        type.slots[index_of(slot)].required_with_partial_gate.add(frame);
        if (frame != PartIndex::none) type.parts[index_of(frame)].framed_slots.push_back(slot);
    }
    if (type.lock_slot == SlotIndex::none) return;
    for (const PartIndex frame : type.frames()) {
        type.parts[index_of(frame)].framed_slots.push_back(type.lock_slot);
    }
}

void compile_watchtower_floor(StructureType& type, const Vocabulary& vocabulary, int floor) {
    const std::string level = "level_" + std::to_string(floor);
    Requirement base;
    base.add(type.part_called(level + "_base"));
    for (const SlotGroupSpec& group : type.spec->groups) {
        if (!to_lower(group.name).starts_with(level)) continue;
        for (const std::string& name : group.slots) {
            const SlotIndex index = slot_called(type, vocabulary, name);
            if (index == SlotIndex::none) continue;
            Slot& slot = type.slots[index_of(index)];
            const Requirement needed = holds_logs(slot, vocabulary) ? roof_below(type, floor) : base;
            slot.required = {slot.required.parts | needed.parts,
                             slot.required.names_unknown_part || needed.names_unknown_part};
            slot.floor_height = (floor - 1) * watchtower_storey_height;
        }
    }
}

void compile_shelter_site(StructureType& type) {
    constexpr std::pair<std::string_view, std::string_view> shelters[] = {
        {"leather", "ShelterLeather"}, {"fabric", "ShelterFabric"}, {"stick", "ShelterStick"}};
    for (const auto& [name, shelter] : shelters) {
        const PartIndex part = type.part_called(name);
        if (part != PartIndex::none) type.parts[index_of(part)].shelter = shelter;
    }
}

}  // namespace

SlotIndex slot_called(const StructureType& type, const Vocabulary& vocabulary, std::string_view name) {
    const SlotIndex slot = type.slot_named[vocabulary.slots.find(name).value_or(SlotName::unknown)];
    return slot != SlotIndex::none && type[slot].attachable ? slot : SlotIndex::none;
}

Requirement roof_below(const StructureType& type, int floor) {
    Requirement roof;
    if (floor > 1) roof.add(type.part_called("level_" + std::to_string(floor - 1) + "_roof"));
    return roof;
}

void compile_family(StructureType& type, const Vocabulary& vocabulary) {
    type.lower_frame = type.part_called("wall_base_down");
    type.upper_frame = type.part_called("wall_base_up");
    type.lock_slot = slot_called(type, vocabulary, "Att_CombinationLock");
    type.flag_slot = slot_called(type, vocabulary, "Material_FPole_Flag");

    switch (type.family) {
        case Family::plain: break;
        case Family::fence: compile_fence(type, vocabulary); break;
        case Family::watchtower:
            for (int floor = 1; floor <= watchtower_floors; ++floor) compile_watchtower_floor(type, vocabulary, floor);
            break;
        case Family::shelter_site: compile_shelter_site(type); break;
        case Family::territory_flag:
            if (type.flag_slot == SlotIndex::none) break;
            type.slots[index_of(type.flag_slot)].required.add(type.part_called("pole"));
            break;
    }
}

}  // namespace stockade
