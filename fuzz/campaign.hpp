// Many generated runs, on all cores. A run follows from the seed and its number alone, and each finding keeps its
// earliest occurrence, so the result does not depend on how the runs are shared among threads or machines.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/reach.hpp"
#include "fuzz/subjects.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade {

/// It has the runs whose number leaves `index` when divided by `count`.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;
};

struct Progress {
    std::uint64_t runs = 0;
    std::uint64_t actions = 0;
    std::size_t findings = 0;
    double seconds = 0;
};

struct CampaignOptions {
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> runs;  ///< of all shards together
    std::optional<double> seconds;      ///< with neither limit, it runs until `stop`
    std::uint64_t jobs = 0;             ///< 0 for as many as this process has cores
    Shard shard;
    Invariants invariants = standard_invariants();
    /// Half of the runs then play content and terrain made at random, under the invariants that any content keeps.
    /// They are left out of the reach report.
    bool generates_content = false;
    std::vector<std::filesystem::path> corpus;  ///< logs whose actions are played first, on the campaign's content
    const std::atomic<bool>* stop = nullptr;
    std::function<void(const Progress&)> on_progress;  ///< a few times a second, on the calling thread
    std::function<bool(const Finding&)> is_known;      ///< if set, those that it says so of are left out, unshrunk
    std::optional<EngineSetup> engine;                 ///< to play on, with its own invariants, in place of the core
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
};

/// What shards must agree on to be merged: each fact by name, as text.
using CampaignFacts = std::vector<std::pair<std::string, std::string>>;

struct CampaignResult {
    CampaignFacts facts;
    Shard shard;
    bool was_interrupted = false;
    std::uint64_t runs = 0;
    std::uint64_t actions = 0;
    double seconds = 0;
    std::vector<CampaignFinding> findings;  ///< in order of identity
    Reach reach;
    std::uint64_t lines = 0;  ///< the requests that an outside engine was sent in generated runs

    std::vector<Finding> plain_findings() const;
};

/// Throws InputError if there are no subjects.
CampaignResult run_campaign(const LogHeader& header, const Subjects& subjects, const CampaignOptions& options);

/// The fixed campaign of `check`: a fraction of a second for each subject.
CampaignOptions short_campaign(const Subjects& subjects);

}  // namespace stockade
