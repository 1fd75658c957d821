// Parts that the prover shows can never be built, for a reason that no single line of the config gives.
#include <algorithm>

#include "check/lints/type_linter.hpp"

namespace stockade::lints {

namespace {

constexpr Lint never_built{"unbuildable-part", building_rules};
constexpr Lint maybe_never_built{"unbuildable-part", building_rules, Severity::note};

struct Obstacle {
    std::string cause;
    std::string fix;
    bool is_a_slot = false;
};

Obstacle obstacle_to(const TypeLinter& linter, PartIndex part) {
    const StructureType& type = linter.compiled;
    const PartSet needed = linter.needs(part);
    PartSet at_odds;
    for (const PartIndex one : needed) {
        if (!type[one].shelter.empty()) {
            return {fmt::format("it needs {}, which ends the site by making a shelter of it", linter.quoted(one)),
                    fmt::format("take {} out of required_parts[]", linter.quoted(one))};
        }
        const PartSet rivals = type[one].conflicted & (needed - PartSet::of(one));
        if (!rivals.empty()) at_odds |= rivals | PartSet::of(one);
    }
    if (!at_odds.empty() && !linter.prover.model().may_stand_together(type[part].required.parts)) {
        return {fmt::format("it needs {}, and their conflicts keep those from all standing at once",
                            linter.quoted(at_odds)),
                "take one of them out of a required_parts[], or out of a conflicted_parts[]"};
    }
    std::vector<std::string> slots;
    for (const MaterialSpec& material : linter.spec_of(part).materials) slots.push_back(material.slot);
    if (slots.empty() || !at_odds.empty()) {
        return {"no order of play has all that it requires standing, and nothing that it conflicts with",
                "take a name out of its required_parts[] or its conflicted_parts[]"};
    }
    if (linter.type.family == Family::fence && linter.spec_of(part).is_base) {
        return {fmt::format("it takes from {}, but a Fence accepts nothing except WoodenLog until its base stands",
                            quoted_list(slots)),
                fmt::format("build the base of WoodenLog alone, or override CanReceiveAttachment in {}",
                            linter.script_class()),
                true};
    }
    return {fmt::format("players cannot have enough in {} when it is ready: a slot is locked, or not yet available",
                        quoted_list(slots)),
            "give its materials slots of their own, which the type offers by then", true};
}

void report_never_built(TypeLinter& linter, PartIndex part) {
    Obstacle obstacle = obstacle_to(linter, part);
    const std::string blocked = linter.explain_never_built(PartSet::of(part));
    LintReport report{linter.spec_of(part).name, linter.facts_of(part).required,
                      fmt::format("{} can never be built: {}{}", linter.quoted(part), obstacle.cause, blocked),
                      std::move(obstacle.fix)};
    const bool rests_on_family = obstacle.is_a_slot && linter.type.family != Family::plain;
    const std::string own_rule =
        rests_on_family ? override_among(slot_rules, Claim::defect, linter.facts, linter.content.mods) : "";
    if (own_rule.empty()) return linter.report(never_built, std::move(report));
    // A mod replaces this rule in order to lift it, so the fault is more likely in our model than in the mod.
    report.message =
        fmt::format("the core cannot build {}, since it does not follow {}{}", linter.quoted(part), own_rule, blocked);
    report.fix = "run the scripts with --game to check these parts";
    linter.report({never_built.id, no_rules, Severity::note}, std::move(report));
}

}  // namespace

void lint_never_built(TypeLinter& linter) {
    if (linter.facts.gaps.slots) return;
    // Those that wait for no other come first, and take the rest with them.
    for (const bool roots_only : {true, false}) {
        for (const PartIndex part : linter.unexplained()) {
            if (!linter.unexplained().contains(part)) continue;
            if (roots_only && linter.needs(part).intersects(linter.unexplained())) continue;
            report_never_built(linter, part);
        }
    }
    const PartSet undecided = linter.prover.buildable().undecided;
    if (undecided.empty()) return;
    linter.report(maybe_never_built,
                  {linter.spec_of(undecided.first()).name, linter.spec_of(undecided.first()).where,
                   fmt::format("no way to build {} was found, and the limit on effort was reached before that was "
                               "proved impossible",
                               linter.quoted(undecided)),
                   "if there is a way, write it as a scenario and replay it"});
}

}  // namespace stockade::lints
