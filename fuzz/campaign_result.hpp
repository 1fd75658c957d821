// What a campaign found and reached, whether it has just run or was read from the folders of its shards.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fuzz/reach.hpp"
#include "properties/coverage.hpp"
#include "replay/log.hpp"

namespace stockade {

/// It has the runs whose number leaves `index` when divided by `count`.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;
};

/// Where a finding was met. The least is the one that is shrunk.
struct Sighting {
    bool is_generated = true;  ///< false in the corpus
    std::uint64_t step = 0;
    std::uint64_t run = 0;

    auto operator<=>(const Sighting&) const = default;
};

struct CampaignFinding {
    Finding finding;  ///< with its scenario
    Log log;
    Sighting sighting;
    std::uint64_t occurrences = 0;  ///< in generated runs
    bool has_generated_content = false;

    /// Counts in the same fault as it was met elsewhere, and keeps the earlier sighting.
    void merge(CampaignFinding more);
};

/// A finding's identity, and whether it is excused. An excused one is counted apart, so that it never hides a real one.
using FaultKey = std::pair<Finding::Identity, bool>;

inline FaultKey fault_key(const Finding& finding) { return {finding.identity(), finding.is_excused()}; }

/// What shards must agree on to be merged: each fact by name, as text.
using CampaignFacts = std::vector<std::pair<std::string, std::string>>;

struct CampaignResult {
    CampaignFacts facts;
    Needs target = Needs::nothing;
    std::vector<std::string> types;  ///< that were played
    Shard shard;
    bool was_interrupted = false;
    std::uint64_t runs = 0;
    std::uint64_t actions = 0;
    double seconds = 0;
    std::vector<CampaignFinding> findings;  ///< in order of identity
    Reach reach;
    std::uint64_t lines = 0;  ///< the requests that an outside engine was sent in generated runs

    std::optional<Coverage> coverage;
    std::vector<std::vector<Action>> kept_games;  ///< by a guided search

    /// About the target and no one game, such as scripts that do not compile.
    std::vector<Finding> of_target;

    /// Those that play found, without their logs.
    std::vector<Finding> plain_findings() const;
    /// Empty if there is none of that name.
    std::string fact(std::string_view name) const;
    /// The names of those that were checked.
    std::vector<std::string> invariants() const;
    /// Counts a finding in with the same fault, of which the earliest sighting is kept, or else adds it in its place.
    void add(CampaignFinding found);
    /// Drops the findings that only repeat another's cause.
    void drop_redundant_findings();
};

/// A game that refuses everything breaks no invariant, and one that lets nothing be removed breaks few.
std::vector<Finding> gaps_in_reach(const CampaignResult& result);

}  // namespace stockade
