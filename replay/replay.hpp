#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/target.hpp"
#include "replay/log.hpp"
#include "replay/stlog/recorder.hpp"

namespace stockade {

struct FailedExpectation {
    Expectation expectation;
    std::string message;
    std::uint64_t step = 0;  ///< that it follows
};

/// Plays a log on a target a step at a time, checking its invariants, expectations and recorded hashes. It carries on
/// past every failure. It holds the log in memory only for a target at the end of a pipe.
///
///     while (replay.has_next()) replay.advance();
///     replay.finish();
class Replay {
public:
    /// Throws InputError if the log needs another target.
    explicit Replay(std::unique_ptr<LogReader> reader, const Target& target = core_target());

    /// Before the first step: ends the log after this one, and starts from the nearest snapshot that the log holds.
    void stop_after(std::uint64_t step, bool may_skip = true);
    /// Before the first step: records the steps in a binary log, which `finish` ends. The state must be a World.
    void record_to(const std::filesystem::path& path);

    /// Reads on to the next step, checking the expectations on the way.
    bool has_next();
    const StepResult& advance();
    /// Runs the checks that cost the whole world.
    void finish();

    const LogHeader& header() const { return reader_->header(); }
    const Labels& labels() const { return reader_->labels(); }
    const CheckedGame& game() const { return *game_; }
    /// "under standard", or "on the engine".
    const std::string& place() const { return place_; }
    /// As the target gives it, or none.
    std::optional<std::string_view> own_source(const std::string& file) const {
        return own_source_ ? own_source_(file) : std::nullopt;
    }
    /// The step that `has_next` found, until the next `has_next`.
    const Step& step() const { return step_; }
    std::uint64_t steps() const { return steps_; }
    std::uint64_t refusals() const { return refusals_; }
    /// What an import told of the log, once that is finished.
    void read_account(const AccountReceiver& receiver) { reader_->read_account(receiver); }

    /// What is wrong with the target before any play comes first, at step 0.
    std::span<const Violation> violations() const { return violations_; }
    /// Whether an `expect violation` covers it.
    bool is_expected(const Violation& violation) const;
    std::span<const FailedExpectation> failed_expectations() const { return failed_expectations_; }
    const std::optional<Divergence>& divergence() const { return divergence_; }
    bool passed() const;

    // Once it is finished.
    FloatingTiles trace_floating_tiles() { return game_->trace_floating_tiles(); }
    /// What the log asks for and the target could not check.
    std::span<const Finding> gaps() const { return gaps_; }
    /// Those, and all else that was left out, a phrase each.
    std::vector<std::string> not_checked() const;

private:
    void start_from(const Checkpoint& checkpoint);
    void take_violations();
    void retake_violations();
    void check(const Expectation& expectation);
    std::optional<std::string> expect_violation(const Expectation& expectation, std::uint64_t step);
    void judge_deferred_expectations();
    void note_unplayed_steps();

    std::unique_ptr<LogReader> reader_;
    std::unique_ptr<CheckedGame> game_;
    std::string place_;
    std::vector<std::string> invariants_;
    Needs needs_;
    decltype(Target::own_source) own_source_;
    const World* world_ = nullptr;  ///< the state, if it has hashes to verify and to record
    std::unique_ptr<Recorder> recorder_;
    std::optional<std::uint64_t> last_step_;
    bool has_begun_ = false;

    Step step_;
    Expectation expectation_;
    std::optional<LogReader::Entry> ahead_;
    StepResult result_;
    std::uint64_t steps_ = 0;
    std::uint64_t refusals_ = 0;
    std::map<std::string, std::uint64_t> unplayed_;  ///< how many steps of each verb, which is in backquotes

    std::vector<Violation> violations_;
    std::size_t known_before_play_ = 0;
    std::size_t violations_taken_ = 0;  ///< from the game
    /// The last step up to which each invariant may break.
    std::map<std::string, std::uint64_t, std::less<>> expected_;
    /// Those that the target may be able to judge only later. The message is empty for one that would hold.
    std::vector<FailedExpectation> deferred_;
    std::vector<SourceLocation> unchecked_;
    std::vector<FailedExpectation> failed_expectations_;
    std::optional<Divergence> divergence_;
    std::vector<Finding> gaps_;
};

}  // namespace stockade
