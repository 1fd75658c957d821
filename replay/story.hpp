// A replay in words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "replay/replay.hpp"

namespace stockade {

/// The end of what an outside engine printed, if anything, with each line indented so far.
std::string engine_output_text(const Finding& finding, std::size_t indent);
/// "f (Fence): its message", where the violation is about one thing of a known type.
std::string violation_message(const Violation& violation, const Labels& labels);

/// Tells a replay as it goes. Its text is safe to print.
class Storyteller {
public:
    explicit Storyteller(const Replay& replay) : replay_(replay) {}

    /// The line for the step just taken, and then the news.
    std::string tell_step(const StepResult& result);
    /// The violations, failed expectations and divergence that have not been told yet.
    std::string tell_news();
    /// One line, once the replay is finished.
    std::string tell_summary() const;

private:
    const Replay& replay_;
    std::size_t violations_told_ = 0;
    std::size_t failures_told_ = 0;
    bool divergence_told_ = false;
};

}  // namespace stockade
