// Warnings about scripts that compile, and do not do what their author meant.
#pragma once

#include <vector>

#include "formats/mod/game.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

/// Reads the scripts of the judged mods, as a server and as a client compile them, and runs none.
std::vector<Finding> lint_scripts(const enforce::Game& game);

}  // namespace stockade::dayz
