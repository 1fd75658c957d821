#include "check/proofs.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/lints/overrides.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {

namespace {

Finding with_scenario(proof::Break found, const LogHeader& header) {
    STOCKADE_ASSERT(!found.game.empty());
    found.finding.scenario = scenario_of(found.finding, {.header = header, .steps = steps_of(found.game)});
    found.finding.actions = std::move(found.game);
    return std::move(found.finding);
}

std::string why_undecided(const proof::Decision& decision) {
    if (decision.undecided.empty()) return {};
    return decision.ran_out_of_effort ? "the limit on effort was reached"
                                      : "no supply of materials made the way that was found work";
}

/// A script override that could change the decision; empty if there is none.
std::string override_behind(std::string_view invariant, const proof::Decision& decision, proof::Prover& prover,
                            const TypeFacts& facts, const ModFacts& mods) {
    // It stays broken while one finding is beyond the scripts' reach.
    const auto could_be_mended = [&](const proof::Break& found) {
        Finding finding = found.finding;
        return lints::downgrade_break_if_overridden(finding, *prover.model().type().spec, facts, mods);
    };
    if (!std::ranges::all_of(decision.breaks, could_be_mended)) return {};
    if (!decision.breaks.empty()) {
        return lints::override_among(lints::rules_behind(invariant) | lints::gate_rules, lints::Claim::defect, facts,
                                     mods);
    }

    // A proof also needs the mod to let players build no more than the core does.
    unsigned rules = lints::rules_behind(invariant);
    if (invariant == "cascade-complete") rules |= lints::requirement_rules;
    if (decision.rests_on_building_rules || prover.buildable().surely != prover.model().type().all_parts) {
        rules |= lints::building_rules | lints::tool_rules | lints::sync_rules;
        if (prover.model().type().family != Family::plain) rules |= lints::slot_rules;
    }
    return lints::override_among(rules, lints::Claim::soundness, facts, mods);
}

std::string obstacle_to(const proof::Decision& decision, proof::Prover& prover, const TypeFacts& facts) {
    if (!decision.holds()) return why_undecided(decision);
    if (facts.gaps.slots || facts.gaps.zones) return facts.gaps.cause;
    return prover.buildable().surely.empty() ? "no part can be built" : "";
}

}  // namespace

TypeProofs prove_type(const TypeFacts& facts, const LoadedContent& content, const LogHeader& header, Checker& checker) {
    STOCKADE_ASSERT(facts.index < header.setup.content->types().size());
    const StructureType& type = header.setup.content->types()[facts.index];
    proof::Prover prover(type, header.setup);
    TypeProofs result;
    for (const proof::ProvableInvariant& invariant : proof::provable_invariants) {
        if (facts.gaps.parts) {
            result.evidence.push_back({type.spec->name, invariant.name, false, facts.gaps.cause});
            continue;
        }
        proof::Decision decision = prover.decide(invariant, checker);
        result.is_decided = result.is_decided && decision.undecided.empty();
        result.evidence.push_back({type.spec->name, invariant.name, !decision.breaks.empty(),
                                   obstacle_to(decision, prover, facts),
                                   override_behind(invariant.name, decision, prover, facts, content.mods)});
        for (proof::Break& found : decision.breaks) result.findings.push_back(with_scenario(std::move(found), header));
    }
    STOCKADE_ASSERT(result.evidence.size() == proof::provable_invariants.size());
    result.can_be_built = facts.gaps.parts || !prover.buildable().possibly().empty();
    return result;
}

Proof decide_proof(const ProofEvidence& evidence, std::span<const Finding> findings, bool was_played_on_scripts) {
    bool is_broken = false;
    bool is_surely_broken = false;
    for (const Finding& finding : findings) {
        if (finding.subject.type != evidence.type || finding.id() != evidence.invariant || finding.is_excused())
            continue;
        is_broken = true;
        is_surely_broken = is_surely_broken || finding.qualifier(Qualifier::Kind::script_override) == nullptr;
    }
    const auto with = [&](ProofResult result, std::string why) {
        return Proof{evidence.type, evidence.invariant, result, std::move(why)};
    };
    if (!evidence.script_override.empty() && !(is_surely_broken && was_played_on_scripts))
        return with(ProofResult::open, "the core does not follow " + evidence.script_override);
    if (is_broken) return with(ProofResult::broken, evidence.breaks_on_the_core ? evidence.obstacle : "");
    if (evidence.breaks_on_the_core) return with(ProofResult::open, "the scripts do not break it where the core does");
    return with(evidence.obstacle.empty() ? ProofResult::holds : ProofResult::open, evidence.obstacle);
}

bool is_proved_impossible(const Finding& finding, const WorldSetup& setup) {
    const auto* const invariant =
        std::ranges::find(proof::provable_invariants, finding.id(), &proof::ProvableInvariant::name);
    const std::optional<TypeIndex> index = setup.content->names().types.find(finding.subject.type);
    if (invariant == proof::provable_invariants.end() || !index) return false;
    const StructureType& type = (*setup.content)[*index];
    proof::Prover prover(type, setup);
    return prover.can_happen(invariant->broken_by(prover.model(), type.part_called(finding.subject.name))) ==
           proof::Answer::no;
}

std::string proved_phrase(std::span<const Proof> proofs) {
    std::map<std::string_view, std::size_t> held_by_type;
    for (const Proof& proof : proofs) {
        if (proof.result == ProofResult::holds) ++held_by_type[proof.type];
    }
    std::map<std::size_t, std::size_t, std::greater<>> types_by_count;
    for (const auto& [type, held] : held_by_type) ++types_by_count[held];
    std::vector<std::string> groups;
    groups.reserve(types_by_count.size());
    for (const auto& [held, types] : types_by_count) {
        groups.push_back(groups.empty()
                             ? fmt::format("proved {} for {}", counted(held, "invariant"), counted(types, "structure"))
                             : fmt::format("{} for {}", held, types));
    }
    return listed(groups, groups.size());
}

std::vector<std::string> unproved_phrases(std::span<const Proof> proofs) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> invariants;  // by why and type
    for (const Proof& proof : proofs) {
        if (proof.why.empty()) continue;
        const std::string_view extent = proof.result == ProofResult::broken ? "the rest of " : "";
        invariants[{proof.why, proof.type}].push_back(fmt::format("{}{}", extent, proof.invariant));
    }
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> types;  // by why and invariants
    for (const auto& [gap, names] : invariants) {
        const bool is_all = names.size() == proof::provable_invariants.size();
        types[{gap.first, is_all ? "any invariant" : listed(names, names.size())}].push_back(gap.second);
    }
    std::vector<std::string> phrases;
    phrases.reserve(types.size());
    for (const auto& [gap, names] : types) {
        phrases.push_back(fmt::format("a proof of {} for {} ({})", gap.second, listed(names, 3), gap.first));
    }
    return phrases;
}

}  // namespace stockade
