#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

struct NamesakeTable {
    explicit NamesakeTable(const StructureSpec& spec) {
        for (const ZoneSpec& zone : spec.zones) {
            by_zone.push_back(
                parts_where(spec, [&](const PartSpec& part) { return equals_ignoring_case(part.name, zone.name); }));
        }
    }

    std::vector<PartSet> by_zone;
};

class ActionTakesEffect : public Invariant {
public:
    explicit ActionTakesEffect(const WorldSetup& setup)
        : Invariant({.events = {EventKind::worked, EventKind::zone_raided}}), tables_(setup) {}

    void check_step(const AppliedStep& step) override {
        for (const Event& event : step.events) {
            if (event.kind == EventKind::worked && event.verb == Verb::build) check_build(step, event);
            if (event.kind == EventKind::zone_raided) check_raid(step, event);
        }
    }

private:
    void check_build(const AppliedStep& step, const Event& build) {
        const Structure* structure = step.world.structures().find(build.label);
        if (structure == nullptr || !structure->takes_actions() || structure->built().contains(build.part)) return;
        // Within one wait, another player may have taken it down again.
        const bool was_removed = std::any_of(&build, std::to_address(step.events.end()), [&](const Event& later) {
            return removes_part(later.kind) && later.label == build.label && later.part == build.part;
        });
        if (was_removed) return;
        report(culprit(*structure, build.part), [&]() -> Explanation {
            const std::string name = quoted_part(structure->type(), build.part);
            const std::int32_t id = structure->type().spec_of(build.part).id;
            if (id >= 1 && id <= 93) return {fmt::format("building {} is accepted, but it does not stand", name)};
            return {fmt::format("building {} takes the materials, but it never stands: its id {} has no sync bit", name,
                                id),
                    fmt::format("give {} an id from 1 to 93 that no other part has", name)};
        });
    }

    void check_raid(const AppliedStep& step, const Event& raid) {
        const Structure* structure = step.world.structures().find(raid.label);
        if (structure == nullptr || !structure->takes_actions() || raid.damage == 0 || structure->health(raid.zone) > 0)
            return;
        for (const PartIndex part : tables_[*structure].by_zone[index_of(raid.zone)] & structure->built()) {
            report(culprit(*structure, part), [&]() -> Explanation {
                const std::string& name = structure->type().spec_of(part).name;
                const std::string message =
                    fmt::format("raids cannot destroy \"{}\": it still stands when its zone is ruined", name);
                if (to_lower(name) == name) return {message};
                return {message + ", since the game looks for a part of the zone's name in lower case",
                        fmt::format("rename the part \"{}\"", to_lower(name))};
            });
        }
    }

    SpecTables<NamesakeTable> tables_;
};

}  // namespace

const InvariantFactory action_takes_effect = factory_of<ActionTakesEffect>("action-takes-effect");

}  // namespace stockade
