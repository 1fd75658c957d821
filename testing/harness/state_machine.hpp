// rapidcheck's state machine: moves are made up from the reference model, and run on the core.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "fuzz/random.hpp"
#include "fuzz/subjects.hpp"
#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade::test {

struct StateMachine {
    std::function<LogHeader(Random&)> header;  ///< for each case
    std::optional<Subjects> subjects;          ///< all of the content, if absent
    Invariants invariants;
};

struct StateMachineResult {
    std::uint64_t actions = 0;  ///< before the first failure
    std::string failure;        ///< empty if every case passed
    Log counterexample;
};

/// The seed and the number of cases come from RC_PARAMS, unless a seed is given.
StateMachineResult check_state_machine(const StateMachine& machine, std::optional<std::uint64_t> seed = {});

}  // namespace stockade::test
