// A replay in words.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "replay/replay.hpp"

namespace stockade {

/// What the world's last action changed, a phrase for each thing. `subject` is the label that needs no mention.
/// Names are as the content and the log have them: pass them through `printable` for a terminal.
std::vector<std::string> describe_changes(const World& world, const Labels& labels, std::optional<Label> subject);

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
