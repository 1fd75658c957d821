// What goes wrong while scripts run.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

struct Frame {
    const Function* function = nullptr;
    std::int32_t line = 0;
    Handle self = Handle::null;
    std::uint32_t first_slot = 0;  ///< on the machine's stack, while it runs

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
        raised,  ///< by the script itself, with `Error`
        misread,
        misread_call,  ///< a remote call is read otherwise than it was written
        out_of_memory,
        not_runnable,
    };

    Cause cause = Cause::null_pointer;
    std::string message;
    std::vector<Frame> stack;   ///< innermost first
    Taint taint = Taint::none;  ///< why it may be our fault. With none, it may still rest on an open truth
    std::vector<std::pair<std::string, std::string>> locals;  ///< of the innermost frame: each name, and its value
};

}  // namespace stockade::enforce
