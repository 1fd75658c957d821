#pragma once

#include <cstdint>
#include <vector>

#include "replay/log.hpp"

namespace stockade {

struct PlacedExpectation {
    Expectation expectation;
    std::uint64_t step = 0;  ///< that it follows
};

/// A log in memory, with its expectations.
struct ScriptedLog : Log {
    std::vector<PlacedExpectation> expectations;
};

/// Reads up to this step, and the expectations that follow it. Throws InputError if the log starts from a snapshot,
/// which only the core can load.
ScriptedLog read_for_an_engine(LogReader& reader, std::uint64_t steps_max = total_max);

}  // namespace stockade
