#include "core/save.hpp"

#include "core/malformed.hpp"

namespace stockade {
namespace {

void load_stacks(const std::vector<SavedStack>& stacks, Structure& structure) {
    const StructureType& type = structure.type();
    for (const auto& [slot, stack] : stacks) {
        well_formed(index_of(slot) < type.slots.size() && type[slot].attachable, "a saved slot is not on its type");
        well_formed(stack.count > 0 && stack.count <= type[slot].stack_max && stack.code >= 0,
                    "a saved stack is out of range");
        structure.set_stack(slot, stack);
    }
}

void load_zones(const std::vector<SavedZone>& zones, Structure& structure) {
    const StructureType& type = structure.type();
    for (const auto& [zone, health] : zones) {
        well_formed(index_of(zone) < type.zones.size(), "a saved zone is not on its type");
        well_formed(health >= 0 && health <= type[zone].health, "a saved zone's health is out of range");
        structure.set_health(zone, health);
    }
}

void load_structure(const SavedStructure& saved, const Content& content, Structures& structures) {
    well_formed(index_of(saved.label) < label_limit && structures.find(saved.label) == nullptr,
                "a saved label is out of range or used twice");
    well_formed(content.names().types.contains(saved.type), "a saved structure is of an unknown type");
    const StructureType& type = content[saved.type];
    well_formed(saved.shelter == PartIndex::none ||
                    (type.all_parts.contains(saved.shelter) && !type[saved.shelter].shelter.empty()),
                "a saved shelter is of an unknown kind");
    well_formed(saved.sync.valid(), "a saved sync word has its sign bit set");
    well_formed(saved.kit_health >= 0 && saved.kit_health <= number_max * hit_point, "a kit's health is out of range");

    Structure& structure = structures.insert(saved.label, type);
    structure.shelter = saved.shelter;
    structure.sync = saved.sync;
    structure.set_built(type.parts_in(saved.sync));
    structure.open = saved.open;
    structure.kit_health = saved.kit_health;
    load_stacks(saved.stacks, structure);
    load_zones(saved.zones, structure);
    structures.rehash(structure);
}

}  // namespace

SavedStructure saved_form(const Structure& structure) {
    SavedStructure saved{.label = structure.label(),
                         .type = structure.type().index,
                         .shelter = structure.shelter,
                         .sync = structure.sync,
                         .has_base = structure.has_base(),
                         .gate = structure.gate(),
                         .open = structure.open,
                         .kit_health = structure.kit_health};
    saved.stacks.reserve(structure.stacks().size());
    for (std::size_t index = 0; index < structure.stacks().size(); ++index) {
        const auto slot = id_at<SlotIndex>(index);
        if (structure.holds(slot)) saved.stacks.push_back({slot, structure.stack(slot)});
    }
    saved.zones.reserve(structure.damage().size());
    for (std::size_t index = 0; index < structure.damage().size(); ++index) {
        const auto zone = id_at<ZoneIndex>(index);
        if (structure.damage()[index] > 0) saved.zones.push_back({zone, structure.health(zone)});
    }
    return saved;
}

std::vector<SavedItems> saved_form(const Ground& ground) {
    std::vector<SavedItems> saved;
    for (std::size_t item = 0; item < ground.counts().size(); ++item) {
        if (ground.counts()[item] > 0) saved.push_back({id_at<ItemIndex>(item), ground.counts()[item]});
    }
    return saved;
}

void load_into(const Save& save, const Content& content, Structures& structures, Ground& ground, Grid& grid) {
    well_formed(save.clock >= 0 && save.clock <= total_max, "the saved clock is out of range");
    grid.restore(save.tiles);
    for (const SavedStructure& saved : save.structures) {
        well_formed(!grid.contains(saved.label), "a tile and a structure have one label");
        load_structure(saved, content, structures);
    }
    for (const auto& [item, count] : save.ground) {
        well_formed(content.names().items.contains(item) && count > 0, "a saved item is out of range");
        ground.add(item, count);
    }
}

}  // namespace stockade
