#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "check/lints/unknown_names.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {
namespace {

constexpr Lint unknown_part{"unknown-part", requirement_rules};
constexpr Lint requirement_cycle{"unbuildable-part", requirement_rules};
constexpr Lint no_foundation{"no-foundation", requirement_rules};
constexpr Lint no_base{"no-base"};

void lint_unknown_parts(TypeLinter& linter, PartIndex part) {
    const StructureType& type = linter.compiled;
    PartSet candidates = type.all_parts - type[part].conflicted - PartSet::of(part);
    for (const PartIndex other : candidates) {
        if (linter.needs(other).contains(part)) candidates.erase(other);
    }
    const UnknownNames unknown = unknown_names(linter, linter.spec_of(part).required, candidates, "required_parts");
    Remedies remedies;
    for (Correction correction : unknown.corrections) {
        if (correction.list.empty() && !type[part].is_base)
            correction.list = type.names_of(PartSet::of((type.bases & candidates).first()));
        std::ranges::move(requiring(type, part, correction.list, correction.lead), std::back_inserter(remedies));
    }
    linter.report(unknown_part,
                  {.part = linter.spec_of(part).name,
                   .where = linter.facts_of(part).required,
                   .message = fmt::format("{} requires {}, {}, so it can never be built{}", linter.quoted(part),
                                          unknown.names, unknown.cause, linter.explain_never_built(PartSet::of(part))),
                   .addon_could_mend = linter.facts.is_stock,
                   .remedies = std::move(remedies)});
}

/// Each takes one name of the cycle out of the part's list.
Remedies cycle_breakers(const TypeLinter& linter, PartIndex part, PartSet cycle) {
    const StructureType& type = linter.compiled;
    Remedies remedies;
    for (const PartIndex link : type[part].required.parts& cycle) {
        PartSet kept = type[part].required.parts - PartSet::of(link);
        if (kept.empty() && !type[part].is_base) kept.insert((type.bases - cycle).first());
        remedies.push_back(requiring(type, part, type.names_of(kept),
                                     fmt::format("break the cycle: in {}, write ", linter.spec_of(part).name))
                               .front());
    }
    return remedies;
}

void lint_cycle(TypeLinter& linter, PartIndex part) {
    const PartSet needed = linter.needs(part);
    if (!needed.contains(part) || !linter.never_built().contains(part)) return;
    const PartSet cycle = (needed & linter.blocked_by(PartSet::of(part))) | PartSet::of(part);
    if (cycle.first() != part) return;
    linter.report(requirement_cycle, {.part = linter.spec_of(part).name,
                                      .where = linter.facts_of(part).required,
                                      .message = fmt::format("{} {} ever be built{}", linter.quoted(cycle),
                                                             agreeing(cycle, "requires itself, so it cannot",
                                                                      "require each other in a cycle, so none can"),
                                                             linter.explain_never_built(cycle)),
                                      .remedies = cycle_breakers(linter, part, cycle)});
}

/// The game asks the base whether it stands in one method, which runs on spawning and on loading.
void lint_missing_base(const TypeLinter& linter) {
    if (!linter.compiled.bases.empty() || !linter.runs_stock("SetPartsAfterStoreLoad") ||
        !linter.runs_stock("GetBaseConstructionPart"))
        return;
    const auto first =
        std::ranges::find_if(linter.type.parts, [](const PartSpec& part) { return part.required.empty(); });
    LintReport report{
        .where = linter.type.where,
        .message =
            "no part is a base, so the game's SetPartsAfterStoreLoad hits a null pointer whenever it spawns or loads",
        .fix = "write is_base = 1; in the part that is built first",
        .script_could_mend = true};
    if (first != linter.type.parts.end()) {
        const auto position = static_cast<std::size_t>(first - linter.type.parts.begin());
        report.remedies = {{fmt::format("in {}, write is_base = 1;", first->name),
                            [position](StructureSpec& spec) { spec.parts[position].is_base = true; }}};
    }
    linter.report(no_base, std::move(report));
}

/// A Fence asks its gate whether it stands in each of these methods.
void lint_missing_gate(const TypeLinter& linter) {
    if (linter.type.family != Family::fence || linter.compiled.gate != PartIndex::none ||
        !linter.runs_stock("CheckGateState") || !linter.runs_stock("GetGateConstructionPart")) {
        return;
    }
    std::vector<std::string> occasions;
    for (const auto& [method, occasion] :
         {std::pair{"AfterStoreLoad", "when it loads"}, std::pair{"OnPartBuiltServer", "when a part is built"},
          std::pair{"OnPartDismantledServer", "when a part is dismantled"},
          std::pair{"OnPartDestroyedServer", "when a raid destroys a part"}}) {
        if (linter.runs_stock(method)) occasions.emplace_back(occasion);
    }
    if (occasions.empty()) return;
    linter.report(
        no_base,
        {.where = linter.type.where,
         .message = fmt::format("it is a Fence with no gate part, so the game's CheckGateState hits a null pointer {}",
                                listed(occasions)),
         .fix = fmt::format("in {}, write override int CheckGateState() {{ return GATE_STATE_NONE; }}",
                            linter.script_class()),
         .script_could_mend = true});
}

void lint_foundation(const TypeLinter& linter, PartIndex index) {
    const StructureType& type = linter.compiled;
    const PartSpec& part = linter.spec_of(index);
    if (part.is_base || !part.required.empty() || type.bases.empty() ||
        linter.needs(type.bases.first()).contains(index))
        return;
    const auto waits_for_the_base = [&](const Material& material) { return type[material.slot].needs_base; };
    if (linter.runs_stock("CanReceiveAttachment") && std::ranges::any_of(type[index].materials, waits_for_the_base))
        return;
    linter.report(
        no_foundation,
        {.part = part.name,
         .where = linter.facts_of(index).required,
         .message = fmt::format("{} requires nothing, so players can build it before the base, and it vanishes "
                                "unrefunded with the site",
                                linter.quoted(index)),
         .remedies = requiring(type, index, {linter.spec_of(type.bases.first()).name}, "write ")});
}

}  // namespace

void lint_requirements(TypeLinter& linter) {
    for (const PartIndex part : linter.compiled.all_parts) {
        if (linter.compiled[part].required.names_unknown_part) lint_unknown_parts(linter, part);
        lint_cycle(linter, part);
        lint_foundation(linter, part);
    }
    lint_missing_base(linter);
    lint_missing_gate(linter);
}

}  // namespace stockade::lints
