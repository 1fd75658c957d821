#include "core/content.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/malformed.hpp"

namespace stockade {
namespace {

bool is_full_health(Health health) { return health > 0 && health <= number_max * hit_point; }

void check_structure_spec(const StructureSpec& spec) {
    if (spec.parts.size() > parts_max) {
        throw InputError(spec.where,
                         spec.name + " has " + std::to_string(spec.parts.size()) + " parts, and the limit is " +
                             std::to_string(parts_max) + " [too-many-parts]",
                         "split it into several types; the game can sync only 93 parts of each");
    }
    well_formed(spec.family <= Family::territory_flag, "a structure type is of no known family");
    well_formed(spec.zones.size() < names_max, "a structure type has too many zones");
    for (const ZoneSpec& zone : spec.zones) {
        well_formed(is_full_health(zone.health), "a zone's hit points are out of range");
        well_formed(std::ranges::all_of(zone.levels, [](std::int32_t top) { return top >= 0 && top <= 1000; }),
                    "a zone's health levels are out of range");
    }
}

/// For things that are numbered by their position, so that no two may share a name.
template <class Id, class Spec>
void number_in_order(const std::vector<Spec>& specs, NameTable<Id>& table) {
    for (const Spec& spec : specs) table.intern(spec.name);
    well_formed(table.size() == specs.size(), "two types or tools have one name");
}

Hash layout_of(const Vocabulary& names, std::span<const StructureType> types) {
    Hash layout = 0;
    const std::initializer_list<const Names*> tables = {&names.types, &names.tile_types, &names.tools, &names.items,
                                                        &names.parts, &names.slots,      &names.zones};
    for (const Names* table : tables) {
        for (const std::string& name : table->all()) layout = mix(layout, hash_bytes(name));
    }
    for (const StructureType& type : types) {
        for (const Part& part : type.parts) layout = mix(layout, part.key);
        for (const Slot& slot : type.slots) layout = mix(layout, slot.key);
        for (const Zone& zone : type.zones) layout = mix(layout, zone.key);
        layout = mix(layout, type.key);
    }
    return layout;
}

}  // namespace

Content::Content(ContentSpec spec) : spec_(std::move(spec)) {
    number_in_order(spec_.structures, names_.types);
    number_in_order(spec_.tools, names_.tools);
    number_in_order(spec_.tiles, names_.tile_types);
    for (const ToolSpec& tool : spec_.tools)
        well_formed(is_full_health(tool.health), "a tool's health is out of range");
    for (const TileSpec& tile : spec_.tiles) {
        well_formed(is_full_health(tile.health), "a tile's health is out of range");
        well_formed(tile.cell_size.is_in_range(), "a tile's cell size is out of range");
    }

    types_.reserve(spec_.structures.size());
    for (const StructureSpec& structure : spec_.structures) {
        check_structure_spec(structure);
        types_.emplace_back(structure, names_);
    }
    for (const std::string& slot : spec_.declared_slots) names_.slots.intern(slot);
    layout_ = layout_of(names_, types_);
}

}  // namespace stockade
