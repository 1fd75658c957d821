#include <fmt/core.h>

#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

struct SupportTable {
    struct Row {
        PartSet required;
        PartSet affected;  ///< the parts whose support may change when this one comes or goes
    };

    explicit SupportTable(const StructureSpec& spec)
        : frames(gate_frames(spec)), gates(parts_where(spec, [](const PartSpec& part) { return part.is_gate; })) {
        for (const PartSpec& part : spec.parts) {
            const auto index = id_at<PartIndex>(rows.size());
            Row& row = rows.emplace_back();
            row.required = parts_where(spec, [&](const PartSpec& other) { return lists(part.required, other); });
            row.affected = parts_where(spec, [&](const PartSpec& other) { return lists(other.required, part); }) |
                           PartSet::of(index) | (frames.contains(index) ? gates : PartSet{});
            for (const std::string& name : part.required) {
                if (std::ranges::find(spec.parts, name, &PartSpec::name) == spec.parts.end()) unbuildable.insert(index);
            }
        }
    }

    std::vector<Row> rows;
    PartSet frames;
    PartSet gates;
    PartSet unbuildable;  ///< they require a part that the type does not have
};

/// The first part of this structure to which the step did this.
PartIndex part_with_event(const AppliedStep& step, const Structure& structure, EventKind kind, PartSet among) {
    for (const Event& event : step.events) {
        if (event.kind == kind && event.label == structure.label() && among.contains(event.part)) return event.part;
    }
    return PartIndex::none;
}

Explanation explain_floating(const AppliedStep& step, const Structure& structure, PartIndex part,
                             const SupportTable& table) {
    const StructureType& type = structure.type();
    const std::string name = quoted_part(type, part);
    const PartSet missing = table.rows[index_of(part)].required - structure.built();
    const std::string support = missing.empty() ? "a part that the type lacks" : quoted_part(type, missing.first());

    const PartIndex fallen = part_with_event(step, structure, EventKind::part_fell, missing);
    const PartIndex raided = part_with_event(step, structure, EventKind::part_destroyed, type.all_parts);
    if (step.world.rules() == RuleSet::dayz_1_29 && fallen != PartIndex::none && raided != PartIndex::none) {
        return {fmt::format("a raid on {} brings down {} but leaves {} floating in mid-air, since the game's cascade "
                            "stops after one level",
                            quoted_part(type, raided), quoted_part(type, fallen), name),
                fmt::format("list {} in the required_parts of {} too, with every other part that it rests on",
                            quoted_part(type, raided), name)};
    }
    const bool lost_a_frame = std::ranges::any_of(step.events, [&](const Event& event) {
        return removes_part(event.kind) && event.label == structure.label() && table.frames.contains(event.part);
    });
    if (table.gates.contains(part) && lost_a_frame) {
        return {fmt::format("the gate {} is left hanging without {}: a frame spared it, and then the frame went", name,
                            support),
                fmt::format("list wall_base_down and wall_base_up in the required_parts of {}", name)};
    }
    if (loads(step.action.verb)) {
        return {fmt::format("after a restart {} stands without {}, which it requires", name, support),
                "give every part an id of its own, from 1 to 93"};
    }
    return {fmt::format("{} stands without {}, which it requires", name, support)};
}

class CascadeComplete : public Invariant {
public:
    explicit CascadeComplete(const WorldSetup& setup) : Invariant({.parts = true}), tables_(setup) {}

    void check_parts(const AppliedStep& step, const Structure& structure, PartSet changed) override {
        const SupportTable& table = tables_[structure];
        const PartSet standing = structure.built();
        PartSet suspects;
        for (const PartIndex part : changed) suspects |= table.rows[index_of(part)].affected;
        if (standing.intersects(table.frames)) suspects = suspects - table.gates;

        suspects = suspects & standing;
        for (const PartIndex part : suspects) {
            if (standing.contains_all(table.rows[index_of(part)].required) && !table.unbuildable.contains(part))
                continue;
            report(culprit(structure, part), [&] { return explain_floating(step, structure, part, table); });
        }
    }

private:
    SpecTables<SupportTable> tables_;
};

}  // namespace

const InvariantFactory cascade_complete = factory_of<CascadeComplete>("cascade-complete");

}  // namespace stockade
