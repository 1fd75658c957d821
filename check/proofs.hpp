// The prover's decisions in users' terms: what is proved of a mod, once its scripts and its gaps are weighed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/load_content.hpp"
#include "properties/finding.hpp"
#include "properties/proof/prover.hpp"
#include "replay/log.hpp"

namespace stockade {

enum class ProofResult : std::uint8_t { holds, broken, open };

constexpr std::string_view name_of(ProofResult result) {
    return result == ProofResult::holds ? "holds" : result == ProofResult::broken ? "broken" : "open";
}

struct Proof {
    std::string type;
    std::string_view invariant;
    ProofResult result = ProofResult::holds;
    /// Why it is open; or, if it is broken, why more parts may be at fault than were found.
    std::string why;
    bool rests_on_a_script = false;
};

struct TypeProofs {
    std::vector<Proof> proofs;
    std::vector<Finding> findings;  ///< each with its scenario
    bool is_decided = true;         ///< the prover had an answer for every part
};

/// `checker` has the header's setup.
TypeProofs prove_type(const TypeFacts& facts, const LoadedContent& content, const LogHeader& header, Checker& checker);

/// Rewords a campaign's finding on the core as a fault of Stockade, if the prover rules it out.
void cross_check_with_prover(Finding& finding, const WorldSetup& setup);

/// "proved 8 invariants for 2 structures and 6 for 1"; empty if nothing holds.
std::string proved_phrase(std::span<const Proof> proofs);

/// What is not proved and why, a phrase for each reason.
std::vector<std::string> unproved_phrases(std::span<const Proof> proofs);

}  // namespace stockade
