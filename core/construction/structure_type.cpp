#include "core/construction/structure_type.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "core/construction/families.hpp"

namespace stockade {
namespace {

std::size_t slot_count_bound(const StructureSpec& spec) {
    std::size_t count = spec.slots.size();
    for (const PartSpec& part : spec.parts) count += part.materials.size();
    return count;
}

SlotIndex intern_slot(StructureType& type, Vocabulary& vocabulary, const std::string& name, const std::string& item) {
    const SlotName id = vocabulary.slots.intern(name);
    if (type.slot_named[id] == SlotIndex::none) {
        type.slot_named.insert(id, id_at<SlotIndex>(type.slots.size()));
        type.slots.push_back({.name = id, .item = vocabulary.items.intern(item), .key = vocabulary.slots.key(id)});
    }
    return type.slot_named[id];
}

void compile_slots(StructureType& type, Vocabulary& vocabulary) {
    for (const SlotSpec& spec : type.spec->slots) {
        Slot& slot = type.slots[index_of(intern_slot(type, vocabulary, spec.name, spec.item))];
        slot.attachable = true;
        slot.mountable = spec.mountable;
        slot.is_counted.dayz = spec.item_has_quantity;
        if (spec.stack_max > 0) slot.stack_max = spec.stack_max;
    }
}

void compile_materials(StructureType& type, Part& part, Vocabulary& vocabulary) {
    for (const MaterialSpec& spec : type.spec_of(part.index).materials) {
        const SlotIndex slot = intern_slot(type, vocabulary, spec.slot, spec.item);
        part.materials.push_back({slot, vocabulary.items.intern(spec.item), spec.quantity, spec.lockable});
        type.slots[index_of(slot)].used_by.insert(part.index);
        if (spec.lockable) type.slots[index_of(slot)].locked_by.insert(part.index);
    }
}

bool box_encloses(const PartSpec& outer, const PartSpec& inner) {
    if (outer.collision_points.size() < 2 || inner.collision_points.size() < 2) return false;
    if (outer.collision_corners.size() != 2 || inner.collision_corners.size() != 2) {
        // Without a model, all that is known is that the same points make the same box.
        return std::ranges::equal(outer.collision_points, inner.collision_points, equals_ignoring_case);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax(outer.collision_corners[0][axis], outer.collision_corners[1][axis]);
        const std::int64_t centre =
            (std::int64_t{inner.collision_corners[0][axis]} + inner.collision_corners[1][axis]) / 2;
        if (centre < low || centre > high) return false;
    }
    return true;
}

void compile_parts(StructureType& type, Vocabulary& vocabulary) {
    for (const PartSpec& spec : type.spec->parts) {
        const auto index = id_at<PartIndex>(type.parts.size());
        const PartName name = vocabulary.parts.intern(spec.name);
        Part& part = type.parts.emplace_back(Part{.index = index,
                                                  .name = name,
                                                  .key = vocabulary.parts.key(name),
                                                  .id = spec.id,
                                                  .is_base = spec.is_base,
                                                  .is_gate = spec.is_gate,
                                                  .has_collision_box = spec.collision_points.size() >= 2,
                                                  .build_tools = spec.build_tools,
                                                  .dismantle_tools = spec.dismantle_tools});
        for (const std::string& required : spec.required) part.required.add(type.part_called(required));
        for (const std::string& conflicted : spec.conflicted) part.conflicted.insert(type.part_called(conflicted));
        compile_materials(type, part, vocabulary);

        type.part_named.insert(name, index);
        type.all_parts.insert(index);
        type.parts_by_id.push_back(index);
        if (has_sync_bit(spec.id)) type.parts_with_id[spec.id].insert(index);
        auto siblings =
            std::ranges::find_if(type.main_parts, [&](const auto& main) { return main.first == spec.main_part; });
        (siblings == type.main_parts.end() ? type.main_parts.emplace_back(spec.main_part, PartSet{}) : *siblings)
            .second.insert(index);
        if (spec.is_base) type.bases.insert(index);
        if (spec.is_gate && type.gate == PartIndex::none) type.gate = index;
    }
    std::ranges::stable_sort(type.parts_by_id, {}, [&](PartIndex part) { return type[part].id; });
}

void relate_parts(StructureType& type) {
    for (Part& part : type.parts) {
        for (const Part& other : type.parts) {
            if (other.required.parts.contains(part.index)) part.dependents.insert(other.index);
            if (box_encloses(type.spec_of(part.index), type.spec_of(other.index))) part.encloses.insert(other.index);
        }
    }
}

void tabulate_hindrances(StructureType& type) {
    type.hindered_by.resize((type.parts.size() + 3) / 4);
    for (std::size_t group = 0; group < type.hindered_by.size(); ++group) {
        for (const Part& part : type.parts) {
            const std::size_t needed = part.required.parts.group_of_four(group);
            const std::size_t barred = (part.conflicted | PartSet::of(part.index)).group_of_four(group);
            for (std::size_t standing = 0; standing < 16; ++standing) {
                if ((needed & ~standing) != 0 || (barred & standing) != 0 || part.required.names_unknown_part) {
                    type.hindered_by[group][standing].insert(part.index);
                }
            }
        }
    }
}

void compile_platform_supports(StructureType& type, const Vocabulary& vocabulary) {
    for (Part& part : type.parts) {
        const std::string& text = type.spec_of(part.index).platform_support;
        if (text.empty()) continue;
        for (const SlotGroupSpec& group : type.spec->groups) {
            if (to_lower(group.name).find(text) == std::string::npos) continue;
            for (const std::string& name : group.slots) {
                const SlotIndex slot = slot_called(type, vocabulary, name);
                if (slot != SlotIndex::none) part.supported_slots.push_back(slot);
            }
        }
    }
}

void link_zone_to_parts(StructureType& type, const ZoneSpec& spec, ZoneIndex index) {
    Zone& zone = type.zones[index_of(index)];
    for (Part& part : type.parts) {
        if (!equals_ignoring_case(type.spec_of(part.index).name, spec.name)) continue;
        zone.namesakes.insert(part.index);
        part.zone.standard = index;
    }
    zone.victims = {zone.namesakes, PartSet::of(type.part_called(to_lower(spec.name)))};
    for (const std::string& component : spec.components) {
        for (const PartIndex part : PartSet::of(type.part_called(to_lower(component)))) {
            ZoneIndex& zone_of_part = type.parts[index_of(part)].zone.dayz;
            if (zone_of_part == ZoneIndex::none) zone_of_part = index;
        }
    }
}

void compile_zones(StructureType& type, Vocabulary& vocabulary) {
    for (const ZoneSpec& spec : type.spec->zones) {
        const auto index = id_at<ZoneIndex>(type.zones.size());
        const ZoneName name = vocabulary.zones.intern(spec.name);
        Zone& zone =
            type.zones.emplace_back(Zone{.name = name, .key = vocabulary.zones.key(name), .health = spec.health});
        std::ranges::transform(spec.levels, zone.level_tops.begin(),
                               [&](Health top) { return spec.health * top / 1000; });
        type.zone_named.insert(name, index);
        link_zone_to_parts(type, spec, index);

        const SlotIndex slot = slot_called(type, vocabulary, spec.name);
        if (slot != SlotIndex::none && type[slot].mountable) {
            zone.wire = slot;
            type.slots[index_of(slot)].wire_zone = index;
        }
        if (slot != SlotIndex::none && element_at(type.spec->slots, slot).is_hybrid) {
            const Health of_item = element_at(type.spec->slots, slot).item_health;
            type.slots[index_of(slot)].hybrid_zone = index;
            type.slots[index_of(slot)].hybrid_health = of_item > 0 ? std::min(of_item, spec.health) : spec.health;
        }
    }
}

}  // namespace

StructureType::StructureType(const StructureSpec& source, Vocabulary& vocabulary)
    : spec(&source),
      index(vocabulary.types.intern(source.name)),
      key(vocabulary.types.key(index)),
      family(source.family),
      kit(vocabulary.items.intern(source.kit)),
      part_named(source.parts.size()),
      slot_named(slot_count_bound(source)),
      zone_named(source.zones.size()) {
    compile_slots(*this, vocabulary);
    compile_parts(*this, vocabulary);
    relate_parts(*this);
    tabulate_hindrances(*this);
    compile_platform_supports(*this, vocabulary);
    compile_zones(*this, vocabulary);
    compile_family(*this, vocabulary);
}

PartIndex StructureType::part_called(std::string_view name) const {
    const auto found = std::ranges::find(spec->parts, name, &PartSpec::name);
    return found == spec->parts.end() ? PartIndex::none : id_at<PartIndex>(found - spec->parts.begin());
}

std::vector<std::string> StructureType::names_of(PartSet some) const {
    std::vector<std::string> names;
    names.reserve(some.size());
    for (const PartIndex part : some) names.push_back(spec_of(part).name);
    return names;
}

PartSet StructureType::parts_in(const SyncWords& sync) const {
    PartSet shown;
    for (int word = 0; word < sync_word_count; ++word) {
        for (std::uint32_t bits = sync.words[word]; bits != 0; bits &= bits - 1) {
            shown |= parts_with_id[word * sync_word_bits + std::countr_zero(bits) + 1];
        }
    }
    return shown;
}

PartSet StructureType::parts_under(std::string_view main_part) const {
    for (const auto& [name, members] : main_parts) {
        if (equals_ignoring_case(name, main_part)) return members;
    }
    return {};
}

}  // namespace stockade
