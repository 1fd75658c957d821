// rapidcheck chooses content and runs of the campaign's generator, plays them on the core, and shrinks what fails.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "properties/invariant.hpp"
#include "properties/random.hpp"
#include "replay/log.hpp"

namespace stockade::test {

struct StateMachine {
    std::function<LogHeader(Random&)> header;  ///< for each case
    Invariants invariants;
};

struct StateMachineResult {
    std::uint64_t actions = 0;  ///< before the first failure
    std::string failure;        ///< empty if every case passed
    Log counterexample;
};

/// The seed and the number of cases come from RC_PARAMS.
StateMachineResult check_state_machine(const StateMachine& machine);

}  // namespace stockade::test
