#include "properties/black_box/engine_checker.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "properties/black_box/site_checks.hpp"
#include "properties/black_box/tile_probes.hpp"

namespace stockade {

template <class Work>
void EngineChecker::guarded(Work work) {
    if (has_failed_) return;
    try {
        work();
    } catch (const EngineFailure& failure) {
        has_failed_ = true;
        const auto name = std::ranges::find(engine_invariant_names, failure.finding.id);
        if (name != engine_invariant_names.end() && !trial_.setup.invariants[name - engine_invariant_names.begin()])
            return;
        Finding finding = failure.finding;
        if (is_examining_ && finding.id == name_of(EngineInvariant::no_engine_failure))
            finding.message = "in the checks that follow the last step, " + finding.message;
        trial_.report(std::move(finding), steps_);
    }
}

void EngineChecker::reset(const Labels& labels) {
    trial_.labels = labels;
    trial_.violations.clear();
    trial_.engine->use_names(labels);
    steps_ = 0;
    moments_.clear();
    has_failed_ = is_examining_ = false;
    trial_.judges(EngineInvariant::no_engine_failure);
    guarded([&] { game_.emplace(trial_); });
}

void EngineChecker::foresee(std::span<const Action> actions) {
    guarded([&] { trial_.engine->foresee(actions, true); });
}

const PlayedStep* EngineChecker::apply(const Action& action) {
    const PlayedStep* step = nullptr;
    guarded([&] {
        ++steps_;
        step = &game_->play(action);
        // A restart is judged by what would have stood without it.
        if (game_->is_in_doubt() && action.verb == Verb::restart) moments_.push_back(steps_ - 1);
        if (game_->is_in_doubt() && action.verb != Verb::restart) mark();
    });
    return step;
}

std::size_t EngineChecker::finish(std::size_t earlier_moments_max) {
    std::ranges::sort(moments_);
    moments_.erase(std::unique(moments_.begin(), moments_.end()), moments_.end());
    std::erase(moments_, steps_);
    const std::size_t left_out = moments_.size() - std::min(moments_.size(), earlier_moments_max + 1);
    if (left_out > 0) moments_.erase(moments_.end() - 1 - static_cast<std::ptrdiff_t>(left_out), moments_.end() - 1);

    is_examining_ = true;
    guarded([&] {
        const std::size_t known = trial_.violations.size();
        examine(*game_);
        if (steps_ > 0 && trial_.judges(EngineInvariant::replay_deterministic)) {
            // The experiments mean nothing on an engine that does not repeat itself.
            std::vector<Violation> with_experiments = trial_.violations;
            trial_.violations.resize(known);
            Playthrough again(trial_);
            if (!repeats(again, steps_)) return;
            trial_.violations = std::move(with_experiments);
        }
        for (const std::uint64_t moment : moments_) {
            Playthrough again(trial_);
            if (!repeats(again, moment)) return;
            examine(again);
        }
    });
    return left_out;
}

/// Plays the run's first steps again, for as long as they do the same.
bool EngineChecker::repeats(Playthrough& again, std::size_t count) {
    const auto steps = std::span(game_->steps()).first(count);
    std::vector<Action> actions;
    actions.reserve(count);
    for (const PlayedStep& step : steps) actions.push_back(step.action);
    trial_.engine->foresee(actions, true);

    for (const PlayedStep& first : steps) {
        const PlayedStep& second = again.play(first.action);
        const bool has_same_reply = first.reply.kind == second.reply.kind && first.reply.reason == second.reply.reason;
        if (has_same_reply && first.change == second.change) continue;
        const auto telling = [&](const PlayedStep& step) {
            return has_same_reply ? trial_.quote(step.change) : "is " + outcome_of(step.reply);
        };
        if (trial_.setup.checks(EngineInvariant::replay_deterministic)) {
            // What a reset left behind may come from any step, so none is to blame.
            trial_.report(EngineInvariant::replay_deterministic, steps_, {},
                          fmt::format("{} {}, but {} when the same steps are played again after `reset`",
                                      trial_.quote(first.action), telling(first), telling(second)));
        }
        return false;
    }
    return true;
}

void EngineChecker::examine(Playthrough& game) {
    if (!game.settle()) return;
    check_restart_after(game);
    check_clients(game);
    probe_tiles(trial_, game);
}

/// If the run's next step is a restart, what that changed must have been about to change anyway.
void EngineChecker::check_restart_after(const Playthrough& game) {
    const std::size_t moment = game.steps().size();
    if (moment == steps_ || !trial_.setup.checks(EngineInvariant::sync_round_trip)) return;
    const PlayedStep& next = game_->steps()[moment];
    if (next.action.verb != Verb::restart || !next.is_accepted()) return;
    const auto& [came, went] = next.change;
    const ListingChange unexplained{came - game.listing(), went - (went - game.listing())};
    if (unexplained.empty()) return;
    trial_.report(finding_about(unexplained, game, trial_.content(), EngineInvariant::sync_round_trip,
                                "a restart " + trial_.quote(unexplained)),
                  moment + 1);
}

void EngineChecker::check_clients(const Playthrough& game) {
    if (!trial_.setup.checks(EngineInvariant::clients_converge)) return;
    for (const ClientIndex client : game.clients()) {
        const Listing* seen = trial_.listing(client);
        if (seen == nullptr) return;
        trial_.judges(EngineInvariant::clients_converge);
        const auto [ghosts, unseen] =
            change_between({game.listing().things, game.listing().parts}, {seen->things, seen->parts});
        if (ghosts.empty() && unseen.empty()) continue;
        std::string message = ghosts.empty()
                                  ? fmt::format("client {} never sees {}", index_of(client) + 1, trial_.quote(unseen))
                                  : fmt::format("client {} still sees {}, which the server does not have",
                                                index_of(client) + 1, trial_.quote(ghosts));
        trial_.report(finding_about({ghosts, unseen}, game, trial_.content(), EngineInvariant::clients_converge,
                                    std::move(message)),
                      game.steps().size());
    }
}

}  // namespace stockade
