// Many generated runs, on all cores. A run follows from the seed and its number, and on a guided target from its
// shard's earlier runs too. Each finding keeps its earliest occurrence, so the result does not depend on the number of
// jobs.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "fuzz/campaign_result.hpp"
#include "fuzz/kept_games.hpp"
#include "fuzz/played_types.hpp"
#include "properties/target.hpp"
#include "replay/log.hpp"

namespace stockade {

struct Progress {
    std::uint64_t runs = 0;
    std::uint64_t actions = 0;
    std::size_t findings = 0;
    double seconds = 0;
};

class Runner;

struct CampaignOptions {
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> runs;   ///< of all shards together
    std::optional<double> seconds;       ///< with neither limit, it runs until `stop`
    std::uint64_t actions = UINT64_MAX;  ///< the budget of a Guide, on a guided target
    std::uint64_t jobs = 0;              ///< 0 for as many as this process has cores
    Shard shard;
    /// If set, half of the runs play content and terrain made at random, on this. They are left out of the reach
    /// report.
    std::optional<Target> target_of_generated_content;
    std::vector<std::filesystem::path> corpus;  ///< logs whose actions are played first, on the campaign's content
    /// On a guided target, these are played first too, and later runs may go on from them.
    std::vector<std::vector<Action>> known_games;
    KeptGames::Favoured favoured;
    bool shrinks_the_unjudged = true;  ///< those that may come from the stand-in
    const std::atomic<bool>* stop = nullptr;
    std::function<void(const Progress&)> on_progress;  ///< a few times a second, on the calling thread
    std::function<bool(const Finding&)> is_known;      ///< if set, those that it says so of are left out, unshrunk
    /// Is told of each violation in each game, by many threads at once.
    std::function<void(const Violation&, const Runner&)> on_violation;
    /// Is told of a finding when it is first met, and again once it is shrunk, by one thread at a time.
    std::function<void(const Finding::Identity& as_met, const CampaignFinding&)> on_finding;
};

/// Throws InputError if no type is played.
CampaignResult run_campaign(const LogHeader& header, const Target& target, const PlayedTypes& played,
                            const CampaignOptions& options);

/// The fixed campaign of `check`: a fraction of a second for each type.
CampaignOptions short_campaign(const PlayedTypes& played);

}  // namespace stockade
