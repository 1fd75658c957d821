#include <fmt/core.h>

#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint one_sided_conflict{"one-sided-conflict", Severity::warning, conflict_rules};
constexpr Lint unknown_conflict{"unknown-conflict", Severity::warning, conflict_rules};
constexpr Lint required_conflict{"required-conflict", Severity::note, conflict_rules | requirement_rules};

void lint_conflicts_of(const Subject& subject, std::size_t part) {
    const PartGraph& graph = subject.graph;
    const std::string& name = subject.type.parts[part].name;
    const SourceLocation& where = subject.facts.parts[part].conflicted;

    const UnknownNames unknown = unknown_names(subject, part, &PartSpec::conflicted, "conflicted_parts");
    if (!unknown.names.empty()) {
        subject.report(unknown_conflict, {name, where,
                                          fmt::format("{} conflicts with {}, {}, so the conflict stops nobody",
                                                      subject.quoted(part), unknown.names, unknown.cause),
                                          unknown.fix});
    }
    if (const Parts both = graph.needs(part) & graph.conflicts(part); both.any()) {
        return subject.report(
            required_conflict,
            {name, where,
             fmt::format("{} needs {} and also conflicts with it, so players are never offered it{}",
                         subject.quoted(part), subject.quoted(both), subject.also_blocked_by(only(part))),
             "unless you mean to hide the part, take the name out of conflicted_parts[]"});
    }
    Parts unbound;
    for (const std::size_t other : graph.positions(graph.conflicts(part)))
        unbound[other] = graph.can_follow(other, part);
    if (unbound.none()) return;
    subject.report(
        one_sided_conflict,
        {name, where,
         fmt::format("{0} conflicts with {1}, but not the other way round, so players who build {0} first "
                     "can have both",
                     subject.quoted(part), subject.quoted(unbound)),
         fmt::format("add {} to the conflicted_parts[] of {}", subject.quoted(part), subject.quoted(unbound))});
}

}  // namespace

void lint_conflicts(const Subject& subject) {
    for (std::size_t part = 0; part < subject.type.parts.size(); ++part) lint_conflicts_of(subject, part);
}

}  // namespace stockade::lints
