#include <fmt/core.h>

#include "check/lints/unknown_names.hpp"

namespace stockade::lints {
namespace {

constexpr Lint one_sided_conflict{"one-sided-conflict", Severity::warning, conflict_rules};
constexpr Lint unknown_conflict{"unknown-conflict", Severity::warning, conflict_rules};
constexpr Lint required_conflict{"required-conflict", Severity::note, conflict_rules | requirement_rules};

void lint_unknown_conflicts(const Subject& subject, PartIndex part) {
    const StructureType& type = subject.compiled;
    if (type[part].conflicted.size() == subject.spec_of(part).conflicted.size()) return;
    const PartSet candidates = type.all_parts - subject.needs(part) - PartSet::of(part);
    const UnknownNames unknown =
        unknown_names(subject, subject.spec_of(part).conflicted, candidates, "conflicted_parts");
    if (unknown.names.empty()) return;

    Remedies remedies;
    for (const Correction& correction : unknown.corrections) {
        PartSet unbound;
        for (const PartIndex other : correction.meant) {
            if (!type[other].conflicted.contains(part)) unbound.insert(other);
        }
        const Remedy back = conflicting_back(type, part, unbound, unbound.empty() ? "" : " and ");
        remedies.push_back({correction.lead + list_text("conflicted_parts", correction.list) + back.text,
                            [part, list = correction.list, back](StructureSpec& spec) {
                                element_at(spec.parts, part).conflicted = list;
                                back.apply(spec);
                            }});
    }
    subject.report(unknown_conflict, {.part = subject.spec_of(part).name,
                                      .where = subject.facts_of(part).conflicted,
                                      .message = fmt::format("{} conflicts with {}, {}, so the conflict stops nobody",
                                                             subject.quoted(part), unknown.names, unknown.cause),
                                      .remedies = std::move(remedies)});
}

void lint_conflicts_of(Subject& subject, PartIndex part) {
    const PartSet conflicted = subject.compiled[part].conflicted;
    const std::string& name = subject.spec_of(part).name;
    const SourceLocation& where = subject.facts_of(part).conflicted;
    lint_unknown_conflicts(subject, part);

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
    const std::string lead =
        fmt::format("add {} to the conflicted_parts[] of {}: ", subject.quoted(part), subject.quoted(unbound));
    subject.report(
        one_sided_conflict,
        {.part = name,
         .where = where,
         .message = fmt::format("{0} conflicts with {1}, but not the other way round, so players who build {0} first "
                                "can have both",
                                subject.quoted(part), subject.quoted(unbound)),
         .remedies = {conflicting_back(subject.compiled, part, unbound, lead)}});
}

}  // namespace

void lint_conflicts(Subject& subject) {
    for (const PartIndex part : subject.compiled.all_parts) lint_conflicts_of(subject, part);
}

}  // namespace stockade::lints
