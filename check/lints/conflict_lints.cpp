#include <fmt/core.h>

#include "check/lints/unknown_names.hpp"

namespace stockade::lints {
namespace {

constexpr Lint one_sided_conflict{"one-sided-conflict", conflict_rules};
constexpr Lint unknown_conflict{"unknown-conflict", conflict_rules};
constexpr Lint required_conflict{"required-conflict", conflict_rules | requirement_rules};

void lint_unknown_conflicts(const TypeLinter& linter, PartIndex part) {
    const StructureType& type = linter.compiled;
    if (type[part].conflicted.size() == linter.spec_of(part).conflicted.size()) return;
    const PartSet candidates = type.all_parts - linter.needs(part) - PartSet::of(part);
    const UnknownNames unknown = unknown_names(linter, linter.spec_of(part).conflicted, candidates, "conflicted_parts");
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
    linter.report(unknown_conflict, {.part = linter.spec_of(part).name,
                                     .where = linter.facts_of(part).conflicted,
                                     .message = fmt::format("{} conflicts with {}, {}, so the conflict stops nobody",
                                                            linter.quoted(part), unknown.names, unknown.cause),
                                     .remedies = std::move(remedies)});
}

void lint_conflicts_of(TypeLinter& linter, PartIndex part) {
    const PartSet conflicted = linter.compiled[part].conflicted;
    const std::string& name = linter.spec_of(part).name;
    const SourceLocation& where = linter.facts_of(part).conflicted;
    lint_unknown_conflicts(linter, part);

    if (const PartSet both = linter.needs(part) & conflicted; !both.empty() && linter.never_built().contains(part)) {
        return linter.report(
            required_conflict,
            {name, where,
             fmt::format("{} needs {} and also conflicts with it, so players are never offered it{}",
                         linter.quoted(part), linter.quoted(both), linter.explain_never_built(PartSet::of(part))),
             "unless you mean to hide the part, take the name out of conflicted_parts[]"});
    }
    PartSet unbound;
    for (const PartIndex other : conflicted) {
        if (linter.compiled[other].conflicted.contains(part)) continue;
        const proof::Goal both = proof::parts_stand_together(PartSet::of(part) | PartSet::of(other));
        if (linter.prover.can_happen(both) == proof::Answer::yes) unbound.insert(other);
    }
    if (unbound.empty()) return;
    const std::string lead =
        fmt::format("add {} to the conflicted_parts[] of {}: ", linter.quoted(part), linter.quoted(unbound));
    linter.report(
        one_sided_conflict,
        {.part = name,
         .where = where,
         .message = fmt::format("{0} conflicts with {1}, but not the other way round, so players who build {0} first "
                                "can have both",
                                linter.quoted(part), linter.quoted(unbound)),
         .remedies = {conflicting_back(linter.compiled, part, unbound, lead)}});
}

}  // namespace

void lint_conflicts(TypeLinter& linter) {
    for (const PartIndex part : linter.compiled.all_parts) lint_conflicts_of(linter, part);
}

}  // namespace stockade::lints
