#include "testing/layered_types.hpp"

#include <algorithm>
#include <set>

#include "base/assert.hpp"

namespace stockade::test {

namespace {

constexpr std::size_t wall_count = 6;

const PartSpec& part_named(const StructureSpec& type, const std::string& name) {
    return *std::ranges::find(type.parts, name, &PartSpec::name);
}

void add_layer(StructureSpec& type, const std::string& name, const std::set<std::string>& required,
               std::vector<std::string> conflicted = {}) {
    type.parts.push_back({.name = name,
                          .main_part = "wall",
                          .id = static_cast<std::int32_t>(type.parts.size() + 1),
                          .is_base = type.parts.empty(),
                          .required = {required.begin(), required.end()},
                          .conflicted = std::move(conflicted),
                          .build_tools = 2,
                          .dismantle_tools = 2,
                          .materials = {{"WoodenPlank", "Material_WoodenPlanks", 2}},
                          .collision_points = {name + "_min", name + "_max"}});
    type.zones.push_back({.name = name, .health = 100 * hit_point, .components = {name}});
}

bool can_stand_at_once(const StructureSpec& type, const std::set<std::string>& parts) {
    return std::ranges::none_of(parts, [&](const std::string& name) {
        return std::ranges::any_of(part_named(type, name).conflicted,
                                   [&](const std::string& rival) { return parts.contains(rival); });
    });
}

}  // namespace

StructureSpec layered_type(Random& random, const std::string& name, std::size_t part_count) {
    StructureSpec type{.name = name, .kit = name + "Kit", .slots = {{"Material_WoodenPlanks", "WoodenPlank", 20}}};
    add_layer(type, "base", {});
    for (std::size_t wall = 0; wall < wall_count; ++wall) {
        const std::string stem = "w" + std::to_string(wall);
        add_layer(type, stem + "_wood", {"base"}, {stem + "_metal"});
        add_layer(type, stem + "_metal", {"base"}, {stem + "_wood"});
    }
    while (type.parts.size() < part_count) {
        std::set<std::string> required = {"base"};
        for (int tries = 0; tries < 8; ++tries) {
            const PartSpec& support = random.pick(type.parts);
            std::set<std::string> more = required;
            more.insert(support.required.begin(), support.required.end());
            more.insert(support.name);
            if (can_stand_at_once(type, more)) required = std::move(more);
        }
        add_layer(type, "x" + std::to_string(type.parts.size()), required);
    }
    return type;
}

const PartSpec& forget_a_requirement(Random& random, StructureSpec& type) {
    std::vector<std::pair<PartSpec*, std::string>> choices;
    for (PartSpec& part : type.parts) {
        for (const std::string& between : part.required) {
            for (const std::string& wall : part_named(type, between).required) {
                if (wall.starts_with('w')) choices.emplace_back(&part, wall);
            }
        }
    }
    STOCKADE_ASSERT(!choices.empty());
    const auto [part, wall] = random.pick(choices);
    std::erase(part->required, wall);
    return *part;
}

ContentSpec pack_of(std::vector<StructureSpec> types) {
    return {.structures = std::move(types), .tools = {{"Hammer", 2, 2}}, .declared_slots = {"Material_WoodenPlanks"}};
}

}  // namespace stockade::test
