#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint unknown_part{"unknown-part", Severity::error, requirement_rules};
constexpr Lint requirement_cycle{"unbuildable-part", Severity::error, requirement_rules};
constexpr Lint no_foundation{"no-foundation", Severity::warning, requirement_rules};
constexpr Lint no_base{"no-base", Severity::warning};

void lint_unknown_parts(Subject& subject, PartIndex part) {
    const UnknownNames unknown = unknown_names(subject, part, &PartSpec::required, "required_parts");
    if (unknown.names.empty()) return;
    subject.report(unknown_part,
                   {subject.spec_of(part).name, subject.facts_of(part).required,
                    fmt::format("{} requires {}, {}, so it can never be built{}", subject.quoted(part), unknown.names,
                                unknown.cause, subject.explain_never_built(PartSet::of(part))),
                    unknown.fix});
}

void lint_cycle(Subject& subject, PartIndex part) {
    const PartSet needed = subject.needs(part);
    if (!needed.contains(part) || !subject.never_built().contains(part)) return;
    const PartSet cycle = (needed & subject.blocked_by(PartSet::of(part))) | PartSet::of(part);
    if (cycle.first() != part) return;
    subject.report(
        requirement_cycle,
        {subject.spec_of(part).name, subject.facts_of(part).required,
         fmt::format("{} {} ever be built{}", subject.quoted(cycle),
                     agreeing(cycle, "requires itself, so it cannot", "require each other in a cycle, so none can"),
                     subject.explain_never_built(cycle)),
         "break the cycle: take one name out of a required_parts[]"});
}

void lint_base(const Subject& subject) {
    const StructureSpec& type = subject.type;
    const auto base = std::ranges::find_if(type.parts, &PartSpec::is_base);
    constexpr std::string_view consequence = "so the game's scripts hit a null pointer whenever it spawns or loads";
    if (base == type.parts.end()) {
        return subject.report(no_base, {"", type.where, fmt::format("no part is a base, {}", consequence),
                                        "write is_base = 1; in the part that is built first"});
    }
    if (type.family == Family::fence && std::ranges::none_of(type.parts, &PartSpec::is_gate)) {
        subject.report(no_base, {"", type.where, fmt::format("it is a Fence with no gate part, {}", consequence),
                                 "give a part is_gate = 1; or inherit from BaseBuildingBase"});
    }
    for (const PartIndex index : subject.compiled.all_parts) {
        const PartSpec& part = subject.spec_of(index);
        if (part.is_base || !part.required.empty()) continue;
        subject.report(no_foundation,
                       {part.name, subject.facts_of(index).required,
                        fmt::format("{} requires nothing, so players can build it before the base, and it vanishes "
                                    "unrefunded with the site",
                                    subject.quoted(index)),
                        fmt::format(R"(write required_parts[] = {{"{}"}};)", base->name)});
    }
}

}  // namespace

void lint_requirements(Subject& subject) {
    for (const PartIndex part : subject.compiled.all_parts) {
        lint_unknown_parts(subject, part);
        lint_cycle(subject, part);
    }
    lint_base(subject);
}

}  // namespace stockade::lints
