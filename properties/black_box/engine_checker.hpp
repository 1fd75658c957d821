#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "properties/black_box/playthrough.hpp"
#include "properties/black_box/trial.hpp"

namespace stockade {

/// Checker's counterpart for any Engine. A step is checked for what it shows at once. The rest needs experiments that
/// spoil the world, so they come at the end of a run, and at earlier moments by playing up to each again.
class EngineChecker {
public:
    EngineChecker(const WorldSetup& world, const EngineSetup& setup) : trial_(world, setup) {}

    /// Starts a run. `labels` is for messages, and for the engine.
    void reset(const Labels& labels = {});
    /// Says which actions come next, which is only for speed.
    void foresee(std::span<const Action> actions);
    /// Null once the engine has failed, which ends the run. The result lasts until the next call.
    const PlayedStep* apply(const Action& action);
    /// Has `finish` examine the game as it is now, too.
    void mark() { moments_.push_back(steps()); }
    /// Ends the run and examines its end. Of the marked or doubtful moments, it examines the first
    /// `earlier_moments_max` and the last one. Returns how many it left out.
    std::size_t finish(std::size_t earlier_moments_max);

    std::uint64_t steps() const { return steps_; }
    bool has_failed() const { return has_failed_; }
    /// Only after `reset`, if the engine did not fail there.
    const Playthrough& game() const { return *game_; }
    /// Each identity once. The step of an experiment's finding is the moment that was examined.
    std::span<const Violation> violations() const { return trial_.violations; }
    const Trial& trial() const { return trial_; }
    Engine& engine() { return *trial_.engine; }

private:
    template <class Work>
    void guarded(Work work);
    void examine(Playthrough& game);
    void check_clients(const Playthrough& game);
    void check_restart_after(const Playthrough& game);
    bool repeats(Playthrough& again, std::size_t count);

    Trial trial_;
    std::optional<Playthrough> game_;
    std::uint64_t steps_ = 0;
    std::vector<std::uint64_t> moments_;
    bool has_failed_ = false;
    bool is_examining_ = false;
};

}  // namespace stockade
