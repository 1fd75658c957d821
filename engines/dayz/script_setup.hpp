// The game's scripts with mods over them, as a target for campaigns, replays and checks.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "engines/dayz/server_pool.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade::dayz {

/// False for what the stand-in lacks: collision boxes, tiles and the faults of a network.
constexpr bool plays(Verb verb) {
    const bool needs_collision = verb >= Verb::obstacle && verb <= Verb::enter;
    const bool is_a_network_fault = verb >= Verb::delay && verb <= Verb::reorder;
    return !acts_on_tile(verb) && !needs_collision && !is_a_network_fault;
}

std::vector<Finding> findings_of(const CompileReport& report);

/// Compiles all of the judged scripts, and starts a server on them. The target plays `judged_types`, and every other
/// type that the judged scripts can reach. Throws InputError if the game's folder lacks what play needs.
EngineSetup script_setup(const std::shared_ptr<ServerPool>& servers, const WorldSetup& world,
                         std::span<const std::string> judged_types);

}  // namespace stockade::dayz
