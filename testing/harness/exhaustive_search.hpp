// The prover's slow twin: every game on one type, through the real World and the real invariants.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/content.hpp"

namespace stockade::test {

struct AllGames {
    std::map<std::string, int> shortest_breaks;  ///< in steps, by "invariant part"
    std::set<std::string> parts_built;
};

/// Nothing if the type has more than `states_max` states.
std::optional<AllGames> play_all_games(const WorldSetup& setup, const StructureType& type, std::size_t states_max);

}  // namespace stockade::test
