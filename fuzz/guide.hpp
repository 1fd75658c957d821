// Plans the runs of a guided campaign so that they do not depend on the number of jobs. Games are learnt from in the
// order of their numbers, and each run is planned from the games up to a fixed distance before it.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "fuzz/kept_games.hpp"

namespace stockade {

/// Threads may share it.
class Guide {
public:
    struct Plan {
        std::optional<Opening> opening;
        std::uint64_t fresh_run = 0;  ///< with no opening: how many runs before this one had none
    };

    /// The first `fresh_runs` start in an empty world. Once games have had `budget` actions, runs are planned only
    /// while they keep reaching new methods, and up to a few times as many.
    Guide(KeptGames kept, std::uint64_t seed, std::uint64_t fresh_runs, std::uint64_t budget);

    /// For a game that is no run, before any run is asked for.
    void learn_from(const GameTrace& game) { kept_.learn_from(game); }
    /// Waits for the runs that it rests on. None if the campaign is over.
    std::optional<Plan> plan_of(std::uint64_t run);
    /// Once for each run that was planned.
    void tell(std::uint64_t run, GameTrace game);
    /// For a job that cannot tell of its run.
    void give_up();
    /// No run may be under way.
    const KeptGames& kept() const { return kept_; }

private:
    void plan_ahead();

    const std::uint64_t fresh_runs_first_;
    const std::uint64_t budget_;
    std::mutex mutex_;
    std::condition_variable has_planned_;
    Random random_;
    KeptGames kept_;
    std::map<std::uint64_t, Plan> plans_;
    std::map<std::uint64_t, GameTrace> told_early_;
    std::uint64_t runs_planned_ = 0;
    std::uint64_t runs_learnt_from_ = 0;
    std::uint64_t fresh_runs_ = 0;
    std::uint64_t actions_ = 0;
    std::uint64_t actions_at_last_method_ = 0;
    bool is_over_ = false;
};

}  // namespace stockade
