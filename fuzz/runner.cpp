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

std::size_t Runner::play(std::uint64_t seed, std::uint64_t run, const std::function<bool()>& is_over,
                         const std::optional<Action>& last_action) {
    if (!labels_.named().empty()) labels_ = {};
    actions_.clear();
    game_->reset(labels_);
    explorer_->start_run(seed, run);
    std::size_t checked = 0;
    for (bool goes_on = true; goes_on;) {
        const std::span<const Action> move = explorer_->next_move();
        if (move.empty()) break;
        if (pipeline_ != nullptr) pipeline_->prefetch(move, true);
        for (const Action& action : move) {
            actions_.push_back(action);
            const StepResult& result = game_->apply(action);
            goes_on = result.outcome != Outcome::failed;
            if (!goes_on) break;
            checked += result.outcome == Outcome::skipped ? 0 : 1;
            reach_.count(action, result);
            explorer_->observe(action, result);
        }
        goes_on = goes_on && !(traits_.is_slow && is_over());
    }
    if (last_action) game_->apply(actions_.emplace_back(*last_action));
    game_->finish(CheckedGame::Examine::the_end);
    return checked;
}

void Runner::play(const Log& log) {
    labels_ = log.labels;
    actions_ = log.actions();
    game_->reset(labels_);
    game_->prefetch(actions_);
    for (const Action& action : actions_) game_->apply(action);
    game_->finish(CheckedGame::Examine::every_moment);
}

Log Runner::log() const {
    Log log{header_, labels_};
    log.steps.reserve(actions_.size());
    for (const Action& action : actions_) log.steps.push_back({action});
    return log;
}

}  // namespace stockade
