// What goes wrong while scripts run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

struct Frame {
    const Function* function = nullptr;
    std::int32_t line = 0;
    Handle self = Handle::null;

    bool is_in_a_mod() const { return function->origin.is_in_a_mod(); }
};

struct Failure {
    enum class Cause : std::uint8_t {
        null_pointer,
        unowned,  ///< a null whose object was freed, since no `ref` held it
        bad_index,
        zero_divisor,
        misuse,  ///< a native was given what its documentation forbids
        endless,
        misread,
        out_of_memory,
        not_runnable,
    };

    Cause cause = Cause::null_pointer;
    std::string message;
    std::vector<Frame> stack;   ///< innermost first
    Taint taint = Taint::none;  ///< why it may be our fault. With none, it may still rest on an open truth
};

}  // namespace stockade::enforce
