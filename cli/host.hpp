#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engines/process/link.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade::cli {

/// What a program that embeds the command line adds to it.
struct Host {
    OwnInvariants invariants;
    /// If set, its own game, which is played unless a flag names another. `options` has no command.
    std::function<EngineSetup(EngineCommand options)> game;
    /// If set, serves that game over the protocol.
    std::function<void()> serve;
    /// Archived actions: the games that were under way when its own crashed in process. A campaign plays them first.
    std::vector<std::string> crashed_games;
};

}  // namespace stockade::cli
