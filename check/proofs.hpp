// The prover's decisions in users' terms: what is proved of a mod, once its scripts and its gaps are allowed for.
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
};

/// What is known of one invariant on one type before anything is played.
struct ProofEvidence {
    std::string type;
    std::string_view invariant;
    bool breaks_on_the_core = false;
    std::string obstacle;         ///< why the prover's answer is not the whole truth; may be empty
    std::string script_override;  ///< one that could change the answer; may be empty
};

struct TypeProofs {
    std::vector<ProofEvidence> evidence;
    std::vector<Finding> findings;  ///< each with its scenario
    bool is_decided = true;         ///< the prover had an answer for every part
    bool can_be_built = true;       ///< some part of it can, as far as is known
};

/// `checker` has the header's setup.
TypeProofs prove_type(const TypeFacts& facts, const LoadedContent& content, const LogHeader& header, Checker& checker);

/// The one place where a proof gets its result. `findings` are all that the check ended with, before any was folded.
Proof decide_proof(const ProofEvidence& evidence, std::span<const Finding> findings, bool was_played_on_scripts);

/// Whether the prover shows that the core cannot break a finding's invariant on its type and part.
bool is_proved_impossible(const Finding& finding, const WorldSetup& setup);

/// "proved 8 invariants for 2 structures and 6 for 1"; empty if nothing holds.
std::string proved_phrase(std::span<const Proof> proofs);

/// What is not proved and why, a phrase for each reason.
std::vector<std::string> unproved_phrases(std::span<const Proof> proofs);

}  // namespace stockade
