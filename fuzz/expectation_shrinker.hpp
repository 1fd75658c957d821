#pragma once
#include "replay/replay.hpp"

namespace stockade {

/// A shorter log after which the expectation fails with the same message. So that it
/// still tells the same story, it keeps the step that the expectation follows and each thing that it names, and no step
/// changes its verdict. Nothing if the log does not fail so again.
std::optional<Log> shrink_for_expectation(Log log, const FailedExpectation& failure, const Target& target);

}  // namespace stockade
