// A replay in words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "replay/replay.hpp"

namespace stockade {

/// What the world's last action changed, a phrase for each thing. `subject` is the label that needs no mention.
/// Names are as the content and the log have them: pass them through `printable` for a terminal.
std::vector<std::string> describe_changes(const World& world, const Labels& labels, std::optional<Label> subject);

// The lines that tell of a failure. They are safe to print.
std::string violation_text(const Violation& violation, const Labels& labels);
std::string failure_text(const FailedExpectation& failure);
/// The end of what an outside engine printed, if anything, with each line indented so far.
std::string engine_output_text(const Finding& finding, std::size_t indent);
/// "passed: 5 steps WHERE, 1 refused, 0 violations", with no line end.
std::string outcome_text(const Playback& playback, std::string_view where, std::uint64_t refusals);

/// Tells a replay as it goes. Its text is safe to print.
class Storyteller {
public:
    explicit Storyteller(const Replay& replay) : replay_(replay) {}

    /// The line for the step just taken, and then the news.
    std::string tell_step(Verdict verdict);
    /// The violations, failed expectations and divergence that have not been told yet.
    std::string tell_news();
    /// One line, once the replay is finished.
    std::string tell_summary(std::uint64_t refusals) const;

private:
    const Replay& replay_;
    std::size_t violations_told_ = 0;
    std::size_t failures_told_ = 0;
    bool divergence_told_ = false;
};

}  // namespace stockade
