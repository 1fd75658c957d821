#pragma once

#include <vector>

#include "engines/dayz/repertoire.hpp"
#include "engines/dayz/server.hpp"
#include "properties/own_move.hpp"

namespace stockade::dayz {

/// A few steps with the mod's own items, actions and recipes that suit the world as it is. It runs no script.
std::vector<Action> own_move(const OwnMoveRequest& request, const Repertoire& repertoire, Server& server,
                             const Content& content);

}  // namespace stockade::dayz
