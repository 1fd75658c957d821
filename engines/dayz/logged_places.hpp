// Finds the lines that a server's log names among the scripts that were given.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/mod/game.hpp"

namespace stockade::dayz {

struct LoggedPlace {
    const enforce::Script* script = nullptr;  ///< null if none of them has that path
    bool has_code = false;                    ///< on that line; the game's own scripts are not looked into
    std::string class_name;                   ///< around that line; may be empty
    std::string function;                     ///< as the script spells it; may be empty
    std::int32_t function_line = 0;
};

/// A log gives a path under the addon's prefix and in any letter case. It is taken for the script whose path ends in
/// the most of the same names, if those reach up to the module's folder.
LoggedPlace find_logged_place(const enforce::Game& game, std::string_view path, std::int32_t line);

}  // namespace stockade::dayz
