#include "fuzz/generators/generated_content.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/reference/lockstep.hpp"

namespace stockade {
namespace {

using NameList = std::vector<std::string>;

/// Some of `names`, in any order.
NameList some_of(Random& random, NameList names, std::size_t least) {
    for (std::size_t index = 1; index < names.size(); ++index) std::swap(names[index], names[random.below(index + 1)]);
    names.resize(least + random.below(names.size() - least + 1));
    return names;
}

/// Those that the family's rules look for, and some that they do not.
NameList part_names(Family family) {
    NameList names = {"post", "beam", "panel", "Shutter", "shutter", "wall_base_down", "wall_base_up", "door"};
    if (family == Family::watchtower) names.insert(names.end(), {"level_1_base", "level_1_roof", "level_2_base"});
    if (family == Family::shelter_site) names.insert(names.end(), {"leather", "stick"});
    if (family == Family::territory_flag) names.emplace_back("pole");
    return names;
}

const std::vector<SlotSpec>& slots_to_choose_from() {
    static const std::vector<SlotSpec> slots = {
        {"Logs", "WoodenLog", 4},
        {"Planks", "WoodenPlank", 40},
        {"Nails", "Nail", 0},
        {"Wall_Barbedwire_1", "BarbedWire", 1, true, true, false, 50 * hit_point},
        {"Wall_Camonet", "CamoNet", 1},
        {"Att_CombinationLock", "CombinationLock", 1},
        {"Material_FPole_Flag", "Flag", 1}};
    return slots;
}

/// A repair takes 15% and a refund gives fifths, so most are at or beside a quantity where one of those comes out even.
std::int32_t any_quantity(Random& random) {
    return random.pick({-1, 0, 1, 2, 3, 4, 5, 6, 10, 13, 14, 15, 19, 20, 21, 33, 40, 99, 100, 101});
}

MaterialSpec any_material(Random& random) {
    const SlotSpec& slot = slots_to_choose_from()[random.below(random.one_in(16) ? 5 : 3)];
    return {.item = random.one_in(16) ? "Stone" : slot.item,
            .slot = random.one_in(32)  ? "Nowhere"
                    : random.one_in(8) ? to_lower(slot.name)
                                       : slot.name,
            .quantity = slot.stack_max > 0 ? std::min(any_quantity(random), slot.stack_max) : any_quantity(random),
            .lockable = random.one_in(8)};
}

PartSpec any_part(Random& random, const NameList& names, std::size_t position) {
    // A config merges classes whose names differ only in letter case, so the two shutters need a main part each.
    const auto is_shutter = [](const std::string& name) { return equals_ignoring_case(name, "shutter"); };
    const auto shutters = std::ranges::count_if(std::span(names).first(position + 1), is_shutter);
    PartSpec part{.name = names[position],
                  .main_part = shutters < 2 ? "main" : "annex",
                  .id = random.one_in(2) ? random.between(1, 93) : random.pick({0, 1, 31, 32, 62, 63, 64, 93, 94, 128}),
                  .is_base = random.one_in(position == 0 ? 1 : 24),
                  .is_gate = names[position] == "door" || random.one_in(24),
                  .build_tools = random.pick({1U, 2U, 6U}),
                  .dismantle_tools = random.pick({1U, 2U, 6U}),
                  .platform_support = random.one_in(6) ? random.pick({"level_1", "level_2", "level", "Level"}) : ""};
    // Mostly earlier parts, so that most can be built.
    for (int count = position == 0 ? 0 : random.pick({0, 1, 1, 1, 2}); count > 0; --count) {
        part.required.push_back(random.one_in(32) ? "missing"
                                                  : names[random.below(random.one_in(32) ? names.size() : position)]);
    }
    if (random.one_in(6)) part.conflicted.push_back(random.pick(names));
    for (int count = random.between(0, 2); count > 0; --count) part.materials.push_back(any_material(random));
    if (random.one_in(2)) part.collision_points = {random.pick({"a_min", "A_min", "b_min"}), "max"};
    return part;
}

ZoneSpec any_zone(Random& random, const std::string& name, const NameList& parts) {
    const Health whole = random.pick({1, 3, 100, 333, 12000}) * hit_point;
    ZoneSpec zone{.name = name, .health = whole + random.pick({0, 0, 7})};
    if (random.one_in(4)) zone.name[0] = static_cast<char>(to_lower(zone.name[0]) - 'a' + 'A');
    if (!random.one_in(8)) zone.components.push_back(name);
    if (random.one_in(8)) zone.components.push_back(random.pick(parts));
    if (random.one_in(4))
        zone.levels = {random.pick({1000, 900}), 800, random.pick({800, 400}), 250, random.pick({0, 100})};
    return zone;
}

StructureSpec any_structure(Random& random, const std::string& name, Family family, const NameList& parts) {
    StructureSpec type{.name = name, .family = family, .kit = name + "Kit", .slots = slots_to_choose_from()};
    for (std::size_t position = 0; position < parts.size(); ++position)
        type.parts.push_back(any_part(random, parts, position));

    NameList zones = parts;
    zones.emplace_back("Wall_Barbedwire_1");
    for (const std::string& zone : zones) {
        const auto is_same = [&](const ZoneSpec& other) { return equals_ignoring_case(other.name, zone); };
        if (!random.one_in(6) && std::ranges::none_of(type.zones, is_same))
            type.zones.push_back(any_zone(random, zone, parts));
    }
    for (const char* group : {"Level_1", "Level_2_Wall"}) {
        type.groups.push_back({group, some_of(random, {"Logs", "Planks", "Wall_Barbedwire_1", "wall_camonet"}, 0)});
    }
    return type;
}

StructureSpec any_small_structure(Random& random, const std::string& name, Family family) {
    return any_structure(random, name, family, some_of(random, part_names(family), 3));
}

/// It has more parts than one word has bits. Each rests on one just before it, so that cascades run deep.
StructureSpec any_tall_structure(Random& random, const std::string& name) {
    NameList parts(random.pick<std::size_t>({65, 93, parts_max}));
    for (std::size_t position = 0; position < parts.size(); ++position)
        parts[position] = "p" + std::to_string(position);
    StructureSpec type = any_structure(random, name, Family::plain, parts);
    for (std::size_t position = 1; position < parts.size(); ++position) {
        PartSpec& part = type.parts[position];
        part = {.name = part.name,
                .main_part = part.main_part,
                .id = static_cast<std::int32_t>(parts.size() - position),
                .required = {parts[position - 1 - random.below(std::min<std::size_t>(position, 16))]},
                .build_tools = part.build_tools,
                .dismantle_tools = part.dismantle_tools,
                .collision_points = part.collision_points};
    }
    return type;
}

/// As SlotSpec says: a slot holds the item of the first material that names it.
void take_items_from_materials(StructureSpec& type) {
    for (SlotSpec& slot : type.slots) {
        const std::string usual = slot.item;
        for (const PartSpec& part : type.parts | std::views::reverse) {
            for (const MaterialSpec& material : part.materials | std::views::reverse) {
                if (equals_ignoring_case(slot.name, material.slot)) slot.item = material.item;
            }
        }
        if (slot.item == usual) continue;
        // These belong to the usual item, and one item cannot differ from slot to slot.
        slot.item_has_quantity = true;
        slot.item_health = 0;
    }
}

std::shared_ptr<const Heightmap> rough_terrain(Random& random) {
    Heightmap terrain{random.between(15, 30), random.between(15, 30)};
    const std::int32_t relief = random.pick({1, 1, 4});
    for (int pixel = 0; pixel < terrain.width * terrain.depth; ++pixel) {
        // At the heights of points, and just to either side.
        const std::int32_t height = 0x8000 + 0x800 * random.between(-relief, relief);
        terrain.values.push_back(static_cast<std::uint16_t>(height + random.between(-1, 1)));
    }
    return std::make_shared<const Heightmap>(std::move(terrain));
}

}  // namespace

ContentSpec any_content(Random& random) {
    ContentSpec content{.tools = {{"Saw", 1, 3, 20 * hit_point}, {"Mallet", 6, 4}}};
    content.structures.push_back(random.one_in(16) ? any_tall_structure(random, "Hut")
                                                   : any_small_structure(random, "Hut", Family::plain));
    content.structures.push_back(any_small_structure(random, "Kin", id_at<Family>(random.between(1, 4))));
    if (random.one_in(2)) content.tools[random.below(2)].lacks = static_cast<std::uint32_t>(random.below(16));
    for (const SlotSpec& slot : slots_to_choose_from()) content.declared_slots.push_back(slot.name);
    for (StructureSpec& type : content.structures) take_items_from_materials(type);

    content.tiles = builtin_tiles();
    const auto sparse_bits = [&](int count) {
        const std::uint64_t bits = random.next() >> (64 - count);
        return bits & random.next();
    };
    for (const char* name : {"Odd", "Odder"}) {
        content.tiles.push_back({name, sparse_bits(14), sparse_bits(24)});
        content.tiles.back().health = random.pick({1, 100, 250}) * hit_point;
    }
    return content;
}

WorldSetup any_setup(Random& random, RuleSet rules) {
    WorldSetup setup{std::make_shared<const Content>(any_content(random)), rules};
    setup.settings = {random.one_in(10), random.one_in(10)};
    if (random.one_in(2)) setup.terrain = rough_terrain(random);
    return setup;
}

Invariants that_hold_for_any_content(Invariants invariants) {
    const std::vector<std::string> names = names_of({matches_reference, refusal_changes_nothing, replay_deterministic,
                                                     no_overlap, two_point_support, collapse_minimal});
    std::erase_if(invariants, [&](const InvariantFactory& one) { return std::ranges::count(names, one.name) == 0; });
    return invariants;
}

}  // namespace stockade
