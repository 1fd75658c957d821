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

void lint_unknown_parts(const Subject& subject, std::size_t part) {
    const UnknownNames unknown = unknown_names(subject, part, &PartSpec::required, "required_parts");
    if (unknown.names.empty()) return;
    subject.report(unknown_part, {subject.type.parts[part].name, subject.facts.parts[part].required,
                                  fmt::format("{} requires {}, {}, so it can never be built{}", subject.quoted(part),
                                              unknown.names, unknown.cause, subject.also_blocked_by(only(part))),
                                  unknown.fix});
}

void lint_cycle(const Subject& subject, std::size_t part) {
    const PartGraph& graph = subject.graph;
    if (!graph.needs(part)[part]) return;
    const Parts cycle = (graph.needs(part) & graph.blocked_by(only(part))) | only(part);
    if (graph.positions(cycle).front() != part) return;
    subject.report(
        requirement_cycle,
        {subject.type.parts[part].name, subject.facts.parts[part].required,
         fmt::format("{} {} ever be built{}", subject.quoted(cycle),
                     agreeing(cycle, "requires itself, so it cannot", "require each other in a cycle, so none can"),
                     subject.also_blocked_by(cycle)),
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
    for (std::size_t index = 0; index < type.parts.size(); ++index) {
        const PartSpec& part = type.parts[index];
        if (part.is_base || !part.required.empty()) continue;
        subject.report(no_foundation,
                       {part.name, subject.facts.parts[index].required,
                        fmt::format("{} requires nothing, so players can build it before the base, and it vanishes "
                                    "unrefunded with the site",
                                    subject.quoted(index)),
                        fmt::format(R"(write required_parts[] = {{"{}"}};)", base->name)});
    }
}

}  // namespace

void lint_requirements(const Subject& subject) {
    for (std::size_t part = 0; part < subject.type.parts.size(); ++part) {
        lint_unknown_parts(subject, part);
        lint_cycle(subject, part);
    }
    lint_base(subject);
}

}  // namespace stockade::lints
