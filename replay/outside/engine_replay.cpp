#include "replay/outside/engine_replay.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "properties/black_box/engine_checker.hpp"
#include "properties/invariant.hpp"
#include "replay/outside/listed_expectation.hpp"
#include "replay/outside/recorded_game.hpp"

namespace stockade {
namespace {

/// Each earlier moment that is examined costs playing up to it again. This bounds those steps in all.
constexpr std::size_t steps_played_again_max = 20'000;

bool takes_something_away(const PlayedStep& step) { return step.change.went.has_things_or_parts(); }

}  // namespace

EngineReplay::EngineReplay(ScriptedLog log) : log_(std::move(log)), played_(as_recorded(log_)) {}

EngineReplay::EngineReplay(ScriptedLog log, const EngineSetup& setup) : log_(std::move(log)) {
    EngineChecker checker(header().setup, setup);
    const std::vector<Action> actions = log_.actions();
    checker.reset(labels());
    checker.foresee(actions);

    std::vector<std::optional<std::string>> shortfalls;
    while (!checker.has_failed()) {
        for (const auto& [expectation, step] : std::span(log_.expectations).subspan(shortfalls.size())) {
            if (step > checker.steps()) break;
            shortfalls.push_back(shortfall(expectation, checker.game(), checker.trial()));
            if (expectation.kind == Expectation::Kind::violation) checker.mark();
        }
        if (checker.steps() == actions.size()) break;
        const PlayedStep* step = checker.apply(actions[checker.steps()]);
        if (step == nullptr) break;
        played_.push_back(*step);
        listing_ = checker.game().listing();
        if (takes_something_away(*step) || step->action.verb == Verb::remove) checker.mark();
    }
    if (const std::size_t left_out = checker.finish(1 + steps_played_again_max / (1 + actions.size())); left_out > 0) {
        omissions_.push_back(
            fmt::format("what stood after {} of this long log; its end was examined", counted(left_out, "step")));
    }
    violations_.assign(checker.violations().begin(), checker.violations().end());
    std::ranges::stable_sort(violations_, {}, &Violation::step);
    judge_expectations(shortfalls);
    note_skipped_verbs();
}

/// `shortfalls` is by expectation, for those that the game reached.
void EngineReplay::judge_expectations(std::span<const std::optional<std::string>> shortfalls) {
    std::vector<std::string> invariants = names_of(standard_invariants());
    invariants.insert(invariants.end(), engine_invariant_names.begin(), engine_invariant_names.end());
    for (const Violation& violation : violations_) invariants.push_back(violation.finding.id);

    std::size_t unchecked = 0;
    for (std::size_t index = 0; index < log_.expectations.size(); ++index) {
        const auto& [expectation, step] = log_.expectations[index];
        if (expectation.kind == Expectation::Kind::violation) {
            note(expectation, step, excuse(expectation, step, invariants));
        } else if (index < shortfalls.size() && can_be_listed(expectation, played_)) {
            note(expectation, step, shortfalls[index]);
        } else {
            ++unchecked;
        }
    }
    if (unchecked == 0) return;
    omissions_.push_back(
        fmt::format("{}, {}", counted(unchecked, "expectation"),
                    played_.size() < steps() ? "since the engine failed" : "of what it does not list"));
}

void EngineReplay::note_skipped_verbs() {
    std::set<std::string> skipped;
    for (const PlayedStep& step : played_) {
        if (step.is_skipped())
            skipped.insert(fmt::format("`{}`", step.action.begun ? "begin" : name_of(step.action.verb)));
    }
    if (skipped.empty()) return;
    const std::string names = listed(std::vector(skipped.begin(), skipped.end()));
    if (violations_.empty() && std::ranges::all_of(played_, &PlayedStep::is_skipped)) {
        throw InputError({header().name()}, fmt::format("the engine skips {}, and so every step of this log", names),
                         "name a log of this engine's game");
    }
    omissions_.push_back(fmt::format("{}, which the engine skips", names));
}

}  // namespace stockade
