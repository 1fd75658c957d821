// Parts that the prover shows can never be built, for a reason that no single line of the config gives.
#include <algorithm>

#include "properties/lints/subject.hpp"

namespace stockade::lints {

namespace {

constexpr Lint never_built{"unbuildable-part", Severity::error, building_rules};
constexpr Lint maybe_never_built{"unbuildable-part", Severity::note, building_rules};

struct Obstacle {
    std::string cause;
    std::string fix;
};

Obstacle obstacle_to(const Subject& subject, PartIndex part) {
    const StructureType& type = subject.compiled;
    const PartSet needed = subject.needs(part);
    PartSet at_odds;
    for (const PartIndex one : needed) {
        if (!type[one].shelter.empty()) {
            return {fmt::format("it needs {}, which ends the site by making a shelter of it", subject.quoted(one)),
                    fmt::format("take {} out of required_parts[]", subject.quoted(one))};
        }
        const PartSet rivals = type[one].conflicted & (needed - PartSet::of(one));
        if (!rivals.empty()) at_odds |= rivals | PartSet::of(one);
    }
    if (!at_odds.empty() && !subject.prover.model().may_stand_together(type[part].required.parts)) {
        return {fmt::format("it needs {}, and their conflicts keep those from all standing at once",
                            subject.quoted(at_odds)),
                "take one of them out of a required_parts[], or out of a conflicted_parts[]"};
    }
    std::vector<std::string> slots;
    for (const MaterialSpec& material : subject.spec_of(part).materials) slots.push_back(material.slot);
    if (slots.empty() || !at_odds.empty()) {
        return {"no order of play has all that it requires standing, and nothing that it conflicts with",
                "take a name out of its required_parts[] or its conflicted_parts[]"};
    }
    return {fmt::format("players cannot have enough in {} when it is ready: a slot is locked, or not yet available",
                        quoted_list(slots)),
            "give its materials slots of their own, which the type offers by then"};
}

}  // namespace

void lint_never_built(Subject& subject) {
    if (subject.facts.gaps.slots) return;
    // Those that wait for no other come first, and take the rest with them.
    for (const bool roots_only : {true, false}) {
        for (const PartIndex part : subject.unexplained()) {
            if (!subject.unexplained().contains(part)) continue;
            if (roots_only && subject.needs(part).intersects(subject.unexplained())) continue;
            Obstacle obstacle = obstacle_to(subject, part);
            subject.report(never_built, {subject.spec_of(part).name, subject.facts_of(part).required,
                                         fmt::format("{} can never be built: {}{}", subject.quoted(part),
                                                     obstacle.cause, subject.explain_never_built(PartSet::of(part))),
                                         std::move(obstacle.fix)});
        }
    }
    const PartSet undecided = subject.prover.buildable().undecided;
    if (undecided.empty()) return;
    subject.report(maybe_never_built,
                   {subject.spec_of(undecided.first()).name, subject.spec_of(undecided.first()).where,
                    fmt::format("no way to build {} was found, and the limit on effort was reached before that was "
                                "proved impossible",
                                subject.quoted(undecided)),
                    "if there is a way, write it as a scenario and replay it"});
}

}  // namespace stockade::lints
