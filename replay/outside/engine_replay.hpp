#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "properties/black_box/engine_setup.hpp"
#include "properties/black_box/played_step.hpp"
#include "replay/outside/scripted_log.hpp"
#include "replay/playback.hpp"

namespace stockade {

/// Replay's counterpart for any Engine. It plays the whole log at once, since the experiments that follow the last step
/// may blame any earlier one.
class EngineReplay final : public Playback {
public:
    /// On a fresh engine. Throws InputError.
    EngineReplay(ScriptedLog log, const EngineSetup& setup);
    /// On no engine: each step does what the log's expectations say, and otherwise just what it names.
    explicit EngineReplay(ScriptedLog log);

    const LogHeader& header() const override { return log_.header; }
    const Labels& labels() const override { return log_.labels; }
    std::uint64_t steps() const override { return log_.steps.size(); }
    /// In order of step.
    std::span<const Violation> violations() const override { return violations_; }

    const Log& log() const { return log_; }
    /// Fewer than the log's steps if the engine failed.
    std::span<const PlayedStep> played() const { return played_; }
    /// After the last of them.
    const Listing& listing() const { return listing_; }
    /// What this replay could not check, a sentence for each kind.
    const std::vector<std::string>& omissions() const { return omissions_; }

private:
    void judge_expectations(std::span<const std::optional<std::string>> shortfalls);
    void note_skipped_verbs();

    ScriptedLog log_;
    std::vector<PlayedStep> played_;
    Listing listing_;
    std::vector<Violation> violations_;
    std::vector<std::string> omissions_;
};

}  // namespace stockade
