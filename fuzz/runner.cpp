#include "fuzz/runner.hpp"

#include "base/assert.hpp"

namespace stockade {

Runner::Runner(LogHeader header, const Target& target, PlayedTypes played)
    : header_(std::move(header)),
      traits_(target.traits),
      played_(std::move(played)),
      game_(target.open(header_.setup, nullptr)),
      pipeline_(game_->pipeline()),
      explorer_(explorer_for(*game_, header_.setup, traits_, played_)),
      reach_(*header_.setup.content) {
    STOCKADE_ASSERT(!played_.empty());
}

void Runner::start_game(Labels labels) {
    labels_ = std::move(labels);
    actions_.clear();
    trace_.steps.clear();
    actions_checked_ = 0;
    game_->reset(labels_);
}

const StepResult& Runner::apply(const Action& action) {
    actions_.push_back(action);
    const StepResult& result = game_->apply(action);
    if (traits_.is_guided && result.outcome != Outcome::failed)
        trace_.steps.push_back({action, result.is_accepted(), game_->take_signals()});
    return result;
}

bool Runner::play_move(std::span<const Action> move, bool is_the_explorers) {
    if (pipeline_ != nullptr) pipeline_->prefetch(move, true);
    for (const Action& action : move) {
        const StepResult& result = apply(action);
        if (result.outcome == Outcome::failed) return false;
        actions_checked_ += result.outcome == Outcome::skipped ? 0 : 1;
        reach_.count(action, result);
        if (is_the_explorers) explorer_->observe(action, result);
    }
    return true;
}

void Runner::explore(const std::function<bool()>& is_over, const std::optional<Action>& retried) {
    constexpr std::size_t moves_between_tries = 4;
    for (std::size_t moves = 1; !traits_.is_slow || moves == 1 || !is_over(); ++moves) {
        const std::span<const Action> move = explorer_->next_move();
        if (!move.empty() && !play_move(move, true)) return;
        const bool tries_again = retried && (move.empty() || moves % moves_between_tries == 0);
        if ((tries_again && !play_move({&*retried, 1}, false)) || move.empty()) return;
    }
}

std::size_t Runner::play(std::uint64_t seed, std::uint64_t run, const std::function<bool()>& is_over,
                         const std::optional<Action>& last_action) {
    start_game();
    explorer_->start_run(seed, run);
    explore(is_over, std::nullopt);
    if (last_action) apply(*last_action);
    game_->finish(CheckedGame::Examine::the_end);
    return actions_checked_;
}

std::size_t Runner::go_on_from(const Opening& opening, std::uint64_t seed, const std::function<bool()>& is_over) {
    start_game();
    if (play_move(opening.steps, false) && explorer_->go_on_from(seed, opening.steps))
        explore(is_over, opening.retried);
    game_->finish(CheckedGame::Examine::the_end);
    return actions_checked_;
}

void Runner::play(const Log& log) {
    start_game(log.labels);
    const std::vector<Action> actions = log.actions();
    game_->prefetch(actions);
    for (const Action& action : actions) apply(action);
    game_->finish(CheckedGame::Examine::every_moment);
}

void Runner::play(std::span<const Action> actions) {
    start_game();
    play_move(actions, false);
    game_->finish(CheckedGame::Examine::the_end);
}

Log Runner::log() const { return {header_, labels_, steps_of(actions_)}; }

}  // namespace stockade
