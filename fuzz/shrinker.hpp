#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade {

/// How some steps failed.
struct Failing {
    Violation violation;
    std::vector<bool> refused;  ///< by step, at least up to the violation's
};

/// Plays steps from the start of a log, and says how they fail, if they do so in the way that is being shrunk.
using StillFails = std::function<std::optional<Failing>(std::span<const Step>)>;

struct Shrunk {
    Log log;
    Finding finding;  ///< as the shrunk log has it
    bool was_cut_short = false;
};

struct ShrinkOptions {
    std::size_t pairwise_steps_max = 96;  ///< passes that try every pair of steps run only on a log this short
    bool renumbers_labels = true;
    bool closes_gaps = false;  ///< whether to take tiles out of the middle of a chain, moving the rest up
    /// Whether the steps after a violation's may be needed, as they are to keep an action from ever taking effect.
    /// `Failing::refused` then has every step.
    bool may_need_later_steps = false;
};

/// Numbers the labels in order of first use, as a scenario does. Names stay with their things.
Log with_labels_in_order(Log log);

/// The shortest log that it can find which still fails; nothing if `log` does not. No single step of the result can go.
std::optional<Shrunk> shrink(Log log, const StillFails& still_fails, ShrinkOptions options = {});

/// On the core, with a violation of the same id, type and part as `failure`. It settles for what it has once it has
/// spent `effort_max`. A unit of that is the time that the reference model takes to look at one tile.
std::optional<Shrunk> shrink(Log log, const Finding& failure, const Invariants& invariants = standard_invariants(),
                             std::uint64_t effort_max = total_max);

}  // namespace stockade
