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
        std::string subject;   ///< has no line number in it, so it identifies the error in a baseline
        SourceLocation where;  ///< the first place of those that it stands for
        std::string message;   ///< the cause, and what it would stop
        std::string fix;
        std::size_t other_places = 0;
        /// Only a client refuses it, and its script asks which platform the server is for, as one for servers alone
        /// does.
        bool may_be_for_servers = false;
    };

    struct Unchecked {
        std::string subject;  ///< short, and unchanged by edits, so it identifies the gap in a baseline
        SourceLocation where;
        std::string what;    ///< a noun phrase that completes "not checked: ..."
        std::string remedy;  ///< what would get it checked, as an instruction
    };

    std::vector<Error> errors;
    std::vector<Error> diag_errors;  ///< which stop only DayZDiag
    std::vector<Unchecked> unchecked;
};

/// Compiles every script of the judged mods, as a server does and then as a client does.
CompileReport compile_report_of(const enforce::Game& game);

}  // namespace stockade::dayz
