#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "properties/checker.hpp"
#include "replay/playback.hpp"
#include "replay/stlog/recorder.hpp"

namespace stockade {

/// Plays a log a step at a time, checking its invariants, expectations and recorded hashes. It carries on past
/// every failure:
///
///     while (replay.has_next()) replay.advance();
///     replay.finish();
class Replay final : public Playback {
public:
    explicit Replay(std::unique_ptr<LogReader> reader, Invariants invariants = standard_invariants());

    /// Before the first step: ends the log after this one, and starts from the nearest snapshot that the log holds.
    void stop_after(std::uint64_t step, bool may_skip = true);
    /// Before the first step: records the steps in a binary log, which `finish` ends.
    void record_to(const std::filesystem::path& path);

    /// Reads on to the next step, checking the expectations on the way.
    bool has_next();
    Verdict advance();
    /// Runs the checks that cost the whole world.
    void finish();

    const LogHeader& header() const override { return reader_->header(); }
    const Labels& labels() const override { return reader_->labels(); }
    const World& world() const { return checker_.world(); }
    /// The step that `has_next` found, until the next `has_next`.
    const Step& step() const { return step_; }
    void read_account(const AccountReceiver& receiver) override { reader_->read_account(receiver); }
    std::uint64_t steps() const override { return checker_.steps(); }
    std::span<const Violation> violations() const override { return checker_.violations(); }

private:
    void start_from(std::string_view snapshot, std::uint64_t steps);
    void check(const Expectation& expectation);

    std::unique_ptr<LogReader> reader_;
    Checker checker_;
    std::unique_ptr<Recorder> recorder_;
    std::optional<std::uint64_t> last_step_;
    Step step_;
    Expectation expectation_;
    std::optional<LogReader::Entry> ahead_;
    Verdict verdict_ = Verdict::accepted;
};

}  // namespace stockade
