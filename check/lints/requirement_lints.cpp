#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "check/lints/unknown_names.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {
namespace {

constexpr Lint unknown_part{"unknown-part", Severity::error, requirement_rules};
constexpr Lint requirement_cycle{"unbuildable-part", Severity::error, requirement_rules};
constexpr Lint no_foundation{"no-foundation", Severity::warning, requirement_rules};
constexpr Lint no_base{"no-base", Severity::warning};

void lint_unknown_parts(Subject& subject, PartIndex part) {
    const StructureType& type = subject.compiled;
    PartSet candidates = type.all_parts - type[part].conflicted - PartSet::of(part);
    for (const PartIndex other : candidates) {
        if (subject.needs(other).contains(part)) candidates.erase(other);
    }
    const UnknownNames unknown = unknown_names(subject, subject.spec_of(part).required, candidates, "required_parts");
    Remedies remedies;
    for (Correction correction : unknown.corrections) {
        if (correction.list.empty() && !type[part].is_base)
            correction.list = type.names_of(PartSet::of((type.bases & candidates).first()));
        std::ranges::move(requiring(type, part, correction.list, correction.lead), std::back_inserter(remedies));
    }
    subject.report(unknown_part, {.part = subject.spec_of(part).name,
                                  .where = subject.facts_of(part).required,
                                  .message = fmt::format("{} requires {}, {}, so it can never be built{}",
                                                         subject.quoted(part), unknown.names, unknown.cause,
                                                         subject.explain_never_built(PartSet::of(part))),
                                  .addon_could_mend = subject.facts.is_stock,
                                  .remedies = std::move(remedies)});
}

/// Each takes one name of the cycle out of the part's list.
Remedies cycle_breakers(const Subject& subject, PartIndex part, PartSet cycle) {
    const StructureType& type = subject.compiled;
    Remedies remedies;
    for (const PartIndex link : type[part].required.parts& cycle) {
        PartSet kept = type[part].required.parts - PartSet::of(link);
        if (kept.empty() && !type[part].is_base) kept.insert((type.bases - cycle).first());
        remedies.push_back(requiring(type, part, type.names_of(kept),
                                     fmt::format("break the cycle: in {}, write ", subject.spec_of(part).name))
                               .front());
    }
    return remedies;
}

void lint_cycle(Subject& subject, PartIndex part) {
    const PartSet needed = subject.needs(part);
    if (!needed.contains(part) || !subject.never_built().contains(part)) return;
    const PartSet cycle = (needed & subject.blocked_by(PartSet::of(part))) | PartSet::of(part);
    if (cycle.first() != part) return;
    subject.report(requirement_cycle, {.part = subject.spec_of(part).name,
                                       .where = subject.facts_of(part).required,
                                       .message = fmt::format("{} {} ever be built{}", subject.quoted(cycle),
                                                              agreeing(cycle, "requires itself, so it cannot",
                                                                       "require each other in a cycle, so none can"),
                                                              subject.explain_never_built(cycle)),
                                       .remedies = cycle_breakers(subject, part, cycle)});
}

/// The game asks the base whether it stands in one method, which runs on spawning and on loading.
void lint_missing_base(const Subject& subject) {
    if (!subject.compiled.bases.empty() || !subject.runs_stock("SetPartsAfterStoreLoad") ||
        !subject.runs_stock("GetBaseConstructionPart"))
        return;
    const auto first =
        std::ranges::find_if(subject.type.parts, [](const PartSpec& part) { return part.required.empty(); });
    Report report{
        .where = subject.type.where,
        .message =
            "no part is a base, so the game's SetPartsAfterStoreLoad hits a null pointer whenever it spawns or loads",
        .fix = "write is_base = 1; in the part that is built first",
        .script_could_mend = true};
    if (first != subject.type.parts.end()) {
        const auto position = static_cast<std::size_t>(first - subject.type.parts.begin());
        report.remedies = {{fmt::format("in {}, write is_base = 1;", first->name),
                            [position](StructureSpec& spec) { spec.parts[position].is_base = true; }}};
    }
    subject.report(no_base, std::move(report));
}

/// A Fence asks its gate whether it stands in each of these methods.
void lint_missing_gate(const Subject& subject) {
    if (subject.type.family != Family::fence || subject.compiled.gate != PartIndex::none ||
        !subject.runs_stock("CheckGateState") || !subject.runs_stock("GetGateConstructionPart")) {
        return;
    }
    std::vector<std::string> occasions;
    for (const auto& [method, occasion] :
         {std::pair{"AfterStoreLoad", "when it loads"}, std::pair{"OnPartBuiltServer", "when a part is built"},
          std::pair{"OnPartDismantledServer", "when a part is dismantled"},
          std::pair{"OnPartDestroyedServer", "when a raid destroys a part"}}) {
        if (subject.runs_stock(method)) occasions.emplace_back(occasion);
    }
    if (occasions.empty()) return;
    subject.report(
        no_base,
        {.where = subject.type.where,
         .message = fmt::format("it is a Fence with no gate part, so the game's CheckGateState hits a null pointer {}",
                                listed(occasions)),
         .fix = fmt::format("in {}, write override int CheckGateState() {{ return GATE_STATE_NONE; }}",
                            subject.script_class()),
         .script_could_mend = true});
}

void lint_foundation(const Subject& subject, PartIndex index) {
    const StructureType& type = subject.compiled;
    const PartSpec& part = subject.spec_of(index);
    if (part.is_base || !part.required.empty() || type.bases.empty() ||
        subject.needs(type.bases.first()).contains(index))
        return;
    const auto waits_for_the_base = [&](const Material& material) { return type[material.slot].needs_base; };
    if (subject.runs_stock("CanReceiveAttachment") && std::ranges::any_of(type[index].materials, waits_for_the_base))
        return;
    subject.report(
        no_foundation,
        {.part = part.name,
         .where = subject.facts_of(index).required,
         .message = fmt::format("{} requires nothing, so players can build it before the base, and it vanishes "
                                "unrefunded with the site",
                                subject.quoted(index)),
         .remedies = requiring(type, index, {subject.spec_of(type.bases.first()).name}, "write ")});
}

}  // namespace

void lint_requirements(Subject& subject) {
    for (const PartIndex part : subject.compiled.all_parts) {
        if (subject.compiled[part].required.names_unknown_part) lint_unknown_parts(subject, part);
        lint_cycle(subject, part);
        lint_foundation(subject, part);
    }
    lint_missing_base(subject);
    lint_missing_gate(subject);
}

}  // namespace stockade::lints
