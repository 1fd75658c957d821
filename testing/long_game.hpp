#pragma once

#include <cstdint>
#include <vector>

#include "core/world.hpp"

namespace stockade {

/// A campaign's runs, end to end, as the actions of one world. Between runs a `crash` empties it, which works only
/// while nothing is saved: so no `save` or `restart` comes before step `first_save`.
std::vector<Action> long_game(const WorldSetup& setup, std::uint64_t seed, std::size_t steps, std::size_t first_save);

}  // namespace stockade
