// Structures of one 93-part type, each built to another point, so that no branch on them can be learnt.
#pragma once

#include <string>
#include <vector>

#include "core/world.hpp"
#include "properties/random.hpp"

namespace stockade {

/// The first at or after this position, or else the very first.
inline PartIndex first_part_from(PartSet parts, std::size_t position) {
    for (const PartIndex part : parts) {
        if (index_of(part) >= position) return part;
    }
    return parts.first();
}

class BuildingSite {
public:
    /// A structure, a part to ask about, and the zone of a standing part to raid.
    struct Sample {
        const Structure* structure;
        const Part* part;
        Action build;
        ZoneIndex raided;
    };

    static const BuildingSite& shared() {
        static const BuildingSite site;
        return site;
    }

    World world{{std::make_shared<const Content>(tangled_content())}};
    std::vector<Sample> samples;

private:
    static constexpr std::size_t structure_count = 2048;

    static ContentSpec tangled_content() {
        Random random(1);
        const auto name = [](std::int64_t id) { return "level_1_wall_part_" + std::to_string(id); };
        StructureSpec type{.name = "Tangle", .kit = "TangleKit", .slots = {{"Material_Nails", "Nail"}}};
        for (std::int32_t id = 1; id <= sync_id_max; ++id) {
            PartSpec part{.name = name(id),
                          .main_part = "main",
                          .id = id,
                          .build_tools = 1,
                          .materials = {{"Nail", "Material_Nails", 2}}};
            for (int count = id > 3 ? random.between(1, 2) : 0; count > 0; --count)
                part.required.push_back(name(random.between(1, id - 1)));
            if (id > 40 && random.one_in(4)) part.conflicted.push_back(name(random.between(40, id - 1)));
            type.parts.push_back(part);
            type.zones.push_back({name(id), 100 * hit_point, {name(id)}});
        }
        return {.structures = {type}, .tools = {{"Hammer", 1, 1}}};
    }

    BuildingSite() {
        Random random(2);
        const StructureType& type = world.content().types().front();
        const auto build = [](Label label, const Part& part) {
            return Action{.verb = Verb::build, .label = label, .part = part.name, .tool = ToolIndex{}};
        };
        for (std::size_t index = 0; index < structure_count; ++index) {
            const auto label = id_at<Label>(index);
            world.apply({.verb = Verb::place, .label = label});
            world.apply({.verb = Verb::attach, .label = label, .amount = 999});
            world.apply(build(label, type.parts.front()));
            for (std::uint32_t tries = random.below(600); tries > 0; --tries)
                world.apply(build(label, random.pick(type.parts)));
        }
        for (const Structure& structure : world.structures().all()) {
            const Part& part = random.pick(type.parts);
            const ZoneIndex zone = type[first_part_from(structure.built(), random.below(16))].zone.standard;
            samples.push_back({&structure, &part, build(structure.label(), part), zone});
        }
    }
};

}  // namespace stockade
