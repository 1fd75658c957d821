#include <fmt/core.h>

#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint one_sided_conflict{"one-sided-conflict", Severity::warning, conflict_rules};
constexpr Lint unknown_conflict{"unknown-conflict", Severity::warning, conflict_rules};
constexpr Lint required_conflict{"required-conflict", Severity::note, conflict_rules | requirement_rules};

void lint_conflicts_of(Subject& subject, PartIndex part) {
    const PartSet conflicted = subject.compiled[part].conflicted;
    const std::string& name = subject.spec_of(part).name;
    const SourceLocation& where = subject.facts_of(part).conflicted;

    const UnknownNames unknown = unknown_names(subject, part, &PartSpec::conflicted, "conflicted_parts");
    if (!unknown.names.empty()) {
        subject.report(unknown_conflict, {name, where,
                                          fmt::format("{} conflicts with {}, {}, so the conflict stops nobody",
                                                      subject.quoted(part), unknown.names, unknown.cause),
                                          unknown.fix});
    }
    if (const PartSet both = subject.needs(part) & conflicted; !both.empty() && subject.never_built().contains(part)) {
        return subject.report(
            required_conflict,
            {name, where,
             fmt::format("{} needs {} and also conflicts with it, so players are never offered it{}",
                         subject.quoted(part), subject.quoted(both), subject.explain_never_built(PartSet::of(part))),
             "unless you mean to hide the part, take the name out of conflicted_parts[]"});
    }
    PartSet unbound;
    for (const PartIndex other : conflicted) {
        if (subject.compiled[other].conflicted.contains(part)) continue;
        const proof::Goal both = proof::parts_stand_together(PartSet::of(part) | PartSet::of(other));
        if (subject.prover.can_happen(both) == proof::Answer::yes) unbound.insert(other);
    }
    if (unbound.empty()) return;
    subject.report(
        one_sided_conflict,
        {name, where,
         fmt::format("{0} conflicts with {1}, but not the other way round, so players who build {0} first "
                     "can have both",
                     subject.quoted(part), subject.quoted(unbound)),
         fmt::format("add {} to the conflicted_parts[] of {}", subject.quoted(part), subject.quoted(unbound))});
}

}  // namespace

void lint_conflicts(Subject& subject) {
    for (const PartIndex part : subject.compiled.all_parts) lint_conflicts_of(subject, part);
}

}  // namespace stockade::lints
