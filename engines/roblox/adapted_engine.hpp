// A Roblox game's server scripts as a target, played through the user's adapter.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engines/roblox/stand_in.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade::roblox {

/// The game has an adapter. Throws InputError if that does not load, or lacks what every adapter needs.
EngineSetup adapted_setup(const std::shared_ptr<StandIns>& stand_ins);

/// Starts a server, and has that many players join. The answer names its remotes, each as its class and its path.
Answer start_up(StandIns& stand_ins, std::uint32_t players = 1);

}  // namespace stockade::roblox
