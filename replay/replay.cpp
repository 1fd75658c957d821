#include "replay/replay.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "core/malformed.hpp"
#include "formats/words.hpp"
#include "properties/state/action_text.hpp"
#include "replay/buffered_log.hpp"

namespace stockade {

Replay::Replay(std::unique_ptr<LogReader> reader, const Target& target)
    : reader_(std::move(reader)),
      place_(target.place(header().setup.rules)),
      invariants_(target.invariants),
      needs_(target.traits.needs),
      own_source_(target.own_source) {
    require_target(header(), needs_);
    try {
        game_ = target.open(header().setup, nullptr);
    } catch (const InputError& error) {
        throw InputError({header().name()}, error.diagnostic().cause, error.diagnostic().fix);
    }
    game_->reset(labels());
    world_ = game_->state().world();
    for (const Finding& finding : target.findings)
        finding.is_gap() ? gaps_.push_back(finding) : violations_.push_back({finding});
    known_before_play_ = violations_.size();
    if (!header().snapshot.empty()) start_from({0, header().snapshot});
    take_violations();
}

void Replay::start_from(const Checkpoint& checkpoint) {
    try {
        game_->restore(checkpoint);
    } catch (const Malformed& error) {
        throw InputError({header().name()},
                         fmt::format("its snapshot at step {} cannot be loaded: {}", checkpoint.steps, error.what()),
                         checkpoint.steps > 0 ? "replay it from the start, without `--until`"
                                              : "give this target a log that starts from an empty world");
    }
    steps_ = checkpoint.steps;
    retake_violations();
}

void Replay::stop_after(std::uint64_t step, bool may_skip) {
    STOCKADE_ASSERT(!has_begun_);
    last_step_ = step;
    const std::optional<Checkpoint> checkpoint =
        may_skip && world_ != nullptr ? reader_->skip_towards(step) : std::nullopt;
    if (!checkpoint) return;
    start_from(*checkpoint);
    spdlog::info("starting from the snapshot after step {}: the refusals and violations before it are not counted",
                 checkpoint->steps);
}

void Replay::record_to(const std::filesystem::path& path) {
    STOCKADE_ASSERT(!has_begun_ && world_ != nullptr);
    refuse_overwriting(path, header().files);
    // An older file stays until the new one is whole. With none to lose, a replay that is stopped keeps what it did.
    std::error_code counts_as_absent;
    recorder_ = std::make_unique<Recorder>(path, *world_, labels(),
                                           RecorderOptions{.is_live = !exists(path, counts_as_absent)});
}

bool Replay::has_next() {
    if (!std::exchange(has_begun_, true) && game_->pipeline() != nullptr) {
        auto whole = std::make_unique<BufferedLog>(std::move(reader_), last_step_.value_or(total_max));
        game_->prefetch(whole->actions_to_prefetch());
        reader_ = std::move(whole);
    }
    const bool is_over = last_step_ && steps_ >= *last_step_;
    // Only a scenario has expectations after its last step, and damage further on in a binary log must not matter.
    if (is_over && !reader_->has_expectations()) return false;
    while (!ahead_) {
        const LogReader::Entry entry = reader_->next(step_, expectation_);
        if (entry == LogReader::Entry::expectation) {
            check(expectation_);
        } else {
            ahead_ = entry;
        }
    }
    return *ahead_ == LogReader::Entry::step && !is_over;
}

const StepResult& Replay::advance() {
    STOCKADE_ASSERT(ahead_ == LogReader::Entry::step);
    ahead_.reset();
    const Action& action = step_.action;
    result_ = game_->apply(action);
    ++steps_;
    if (!result_.is_accepted()) {
        refusals_ += result_.outcome == Outcome::refused ? 1 : 0;
        if (result_.outcome == Outcome::skipped || result_.verdict == Verdict::needs_scripts)
            ++unplayed_[fmt::format("`{}`", action.begun ? "begin" : verb_text(action))];
    }
    if (game_->violations().size() > violations_taken_) take_violations();
    if (world_ != nullptr && !divergence_) divergence_ = reader_->verify(*world_, *result_.verdict);
    if (recorder_) recorder_->record(*world_, action, *result_.verdict, step_.annotation.get());
    return result_;
}

void Replay::take_violations() {
    const std::span<const Violation> all = game_->violations();
    STOCKADE_ASSERT(violations_taken_ <= all.size());
    for (const Violation& violation : all.subspan(std::exchange(violations_taken_, all.size()))) {
        if (!violation.finding.is_gap()) violations_.push_back(violation);
    }
}

void Replay::retake_violations() {
    violations_.resize(known_before_play_);
    violations_taken_ = 0;
    take_violations();
}

void Replay::finish() {
    if (recorder_) recorder_->finish();
    game_->finish(CheckedGame::Examine::every_moment);
    // The last checks may have traced a known violation to an earlier step.
    retake_violations();
    for (const Violation& violation : game_->violations()) {
        if (violation.finding.is_gap()) gaps_.push_back(violation.finding);
        if (const std::optional<Finding> behind = gap_behind(violation.finding); behind && !is_expected(violation))
            gaps_.push_back(*behind);
    }
    judge_deferred_expectations();
    note_unplayed_steps();
}

void Replay::check(const Expectation& expectation) {
    using Kind = Expectation::Kind;
    const bool is_final = expectation.kind == Kind::violation ? game_->audit() : can_tell(game_->state(), expectation);
    take_violations();
    const Judgement judgement = expectation.kind == Kind::violation
                                    ? Judgement{expect_violation(expectation, steps_)}
                                    : judge(expectation, *game_, result_, header().setup.content->names(), labels());
    // A target's own verb that was not played might have set the value.
    const auto is_an_own_verb = [](const auto& unplayed) { return unplayed.first.starts_with("`do "); };
    const bool may_rest_on_a_skip = expectation.kind == Kind::value && std::ranges::any_of(unplayed_, is_an_own_verb);
    const bool lacks_scripts = expectation.kind == Kind::no_error && needs_ != Needs::game;
    if (!judgement.was_made || (judgement.mismatch && may_rest_on_a_skip) || lacks_scripts) {
        unchecked_.push_back(expectation.where);
    } else if (!is_final) {
        deferred_.push_back({expectation, judgement.mismatch.value_or(""), steps_});
    } else if (judgement.mismatch) {
        failed_expectations_.push_back({expectation, *judgement.mismatch, steps_});
    }
}

/// Lets the invariant be broken up to this step, and says so if it has not been.
std::optional<std::string> Replay::expect_violation(const Expectation& expectation, std::uint64_t step) {
    STOCKADE_ASSERT(expectation.kind == Expectation::Kind::violation && step <= steps_);
    const std::string& name = expectation.name;
    std::vector<std::string> known = invariants_;
    for (const Rule& each : built_in_rules()) {
        if (each.kind == Rule::Kind::invariant || each.id == "compile-error") known.emplace_back(each.id);
    }
    if (std::ranges::count(known, name) == 0)
        throw InputError(expectation.where, fmt::format("there is no invariant \"{}\"", name), suggestion(name, known));
    expected_[name] = std::max(expected_[name], step);
    const auto meets_it = [&](const Violation& each) { return each.finding.id() == name && each.step <= step; };
    if (std::ranges::any_of(violations_, meets_it)) return std::nullopt;
    return fmt::format("expected a violation of {}, but it has held so far", name);
}

void Replay::judge_deferred_expectations() {
    for (auto& [expectation, message, step] : deferred_) {
        if (expectation.kind == Expectation::Kind::violation)
            message = expect_violation(expectation, step).value_or("");
        if (!can_tell(game_->state(), expectation)) {
            unchecked_.push_back(expectation.where);
        } else if (!message.empty()) {
            failed_expectations_.push_back({expectation, message, step});
        }
    }
    if (unchecked_.empty()) return;
    const bool has_failed = result_.outcome == Outcome::failed;
    gaps_.push_back(gap("expectation-not-checked", Subject::file(header().name()),
                        fmt::format("{}, {}", counted(unchecked_.size(), "expectation"),
                                    has_failed ? "since the game could not go on" : "of what is not told " + place_),
                        has_failed ? "mend that failure" : "replay where that is told, or take them out",
                        unchecked_.front()));
}

void Replay::note_unplayed_steps() {
    std::vector<std::string> verbs_unplayed;
    std::uint64_t count = 0;
    for (const auto& [verb, times] : unplayed_) {
        count += times;
        // A game with no clock has nothing to wait for.
        if (verb != "`wait`") verbs_unplayed.push_back(verb);
    }
    if (verbs_unplayed.empty()) return;
    const std::string what = fmt::format("{}, which cannot be played {}", listed(verbs_unplayed), place_);
    if (violations_.empty() && count == steps_)
        throw InputError({header().name()}, "every step of this log is " + what, "name a log of this game");
    gaps_.push_back(gap("step-not-played", Subject::file(header().name()), what,
                        "take those steps out, or replay the log where it was made", {header().name()}));
}

bool Replay::is_expected(const Violation& violation) const {
    const auto until = expected_.find(violation.finding.id());
    return until != expected_.end() && violation.step <= until->second;
}

bool Replay::passed() const {
    const auto is_harmless = [&](const Violation& each) {
        return is_expected(each) || each.finding.severity() != Severity::error;
    };
    return failed_expectations_.empty() && !divergence_ && std::ranges::all_of(violations_, is_harmless);
}

std::vector<std::string> Replay::not_checked() const {
    std::vector<std::string> phrases = game_->omissions();
    for (const Finding& each : gaps_) phrases.push_back(each.text());
    return phrases;
}

}  // namespace stockade
