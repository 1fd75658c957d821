#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "fuzz/generators/explorer.hpp"
#include "fuzz/kept_games.hpp"
#include "replay/log.hpp"

namespace stockade {

/// One job of a campaign: a game of its own, and an explorer on it.
class Runner {
public:
    /// The target must outlive it.
    Runner(LogHeader header, const Target& target, PlayedTypes played);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// Generates and checks the run that these two numbers decide. Returns how many actions it checked. On a slow
    /// target the run is cut short once `is_over` says so.
    std::size_t play(std::uint64_t seed, std::uint64_t run, const std::function<bool()>& is_over,
                     const std::optional<Action>& last_action = {});
    /// Checks a run that opens with a kept game and goes on by the seed. Returns how many actions it checked.
    std::size_t go_on_from(const Opening& opening, std::uint64_t seed, const std::function<bool()>& is_over);
    void play(const Log& log);
    /// With no more checks than a generated run gets.
    void play(std::span<const Action> actions);

    // Of the last run.
    std::span<const Violation> violations() const { return game_->violations(); }
    Log log() const;
    /// Empty unless the target is guided.
    GameTrace take_trace() { return std::exchange(trace_, {}); }

    /// Of all generated runs.
    Reach reach() const { return reach_.rows(explorer_->goals(), *game_); }
    /// The requests sent through a pipe so far.
    std::uint64_t lines() const { return pipeline_ == nullptr ? 0 : pipeline_->lines_sent(); }

private:
    void start_game(Labels labels = {});
    const StepResult& apply(const Action& action);
    /// False if the game cannot go on.
    bool play_move(std::span<const Action> move, bool is_the_explorers);
    void explore(const std::function<bool()>& is_over, const std::optional<Action>& retried);

    LogHeader header_;
    const Traits& traits_;
    PlayedTypes played_;
    Labels labels_;
    std::vector<Action> actions_;
    std::size_t actions_checked_ = 0;
    GameTrace trace_;
    std::unique_ptr<CheckedGame> game_;
    Pipeline* pipeline_;
    std::unique_ptr<Explorer> explorer_;
    ReachCounter reach_;
};

}  // namespace stockade
