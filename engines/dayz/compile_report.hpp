// What the game would refuse in the judged mods, and what we could not tell, before any script runs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/input_error.hpp"
#include "formats/mod/game.hpp"

namespace stockade::dayz {

struct CompileReport {
    struct Error {
        std::string cause;     ///< has no line number in it, so it identifies the error in a baseline
        SourceLocation where;  ///< the first place with this cause
        std::string fix;
        std::size_t other_places = 0;
        std::string effect = "the server would not start";  ///< completes "CAUSE, so ..."
    };

    struct Unchecked {
        std::string subject;  ///< short, and unchanged by edits, so it identifies the gap in a baseline
        SourceLocation where;
        std::string what;    ///< a noun phrase that completes "not checked: ..."
        std::string remedy;  ///< what would get it checked, as an instruction
    };

    std::vector<Error> errors;
    std::vector<Unchecked> unchecked;
};

/// Compiles every script of the judged mods.
CompileReport compile_report_of(const enforce::Game& game);

}  // namespace stockade::dayz
