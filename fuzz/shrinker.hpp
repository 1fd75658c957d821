#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "properties/target.hpp"
#include "replay/log.hpp"

namespace stockade {

/// How some steps failed.
struct Failing {
    Violation violation;
    std::vector<bool> refused;  ///< for each step that was played, which may be more than led to the violation
};

/// Plays steps from the start of a log, and says how they fail, if they do so in the way that is being shrunk.
using StillFails = std::function<std::optional<Failing>(std::span<const Step>)>;

struct Shrunk {
    Log log;
    Finding finding;  ///< as the shrunk log has it
    bool was_cut_short = false;
};

struct ShrinkOptions {
    /// Pairs of steps are then tried only on a very short log, and tiles are taken out of the middle of chains instead.
    bool is_slow = false;
    bool keeps_places = false;  ///< so that labels and cells stay as they are, for an expectation that names them
};

/// Puts the game where a log with this header starts, and tells a pipeline that all of these steps come next.
void start_attempt(CheckedGame& game, const LogHeader& header, const Labels& labels, std::span<const Step> steps);

/// Numbers the labels in order of first use, as a scenario does. Names stay with their things.
Log with_labels_in_order(Log log);

/// The shortest log that it can find which still fails; nothing if `log` does not. No single step of the result can go.
std::optional<Shrunk> shrink(Log log, const StillFails& still_fails, ShrinkOptions options = {});

/// Keeps the fault of `failure`, whose step is where the log has it. The result has failed so on a fresh game; there is
/// none if the log itself does not. It settles for what it has once it has spent `effort_max`, whose unit is the time
/// that the reference model takes to look at one tile, or on a slow target once a pass has taken a minute. A script's
/// failure stays at its line, and never becomes one that `is_unwanted` says so of.
std::optional<Shrunk> shrink(Log log, const Violation& failure, const Target& target,
                             std::uint64_t effort_max = total_max,
                             const std::function<bool(const Finding&)>& is_unwanted = {});

}  // namespace stockade
