// A scenario's `expect` lines, judged by what an engine replies and lists.
#pragma once

#include <optional>
#include <string>

#include "properties/black_box/playthrough.hpp"
#include "replay/expectation.hpp"

namespace stockade {

/// False for what `list` has no words for, and for counts if the engine has listed none of their kind in `steps`.
bool can_be_listed(const Expectation& expectation, std::span<const PlayedStep> steps);

/// How the game falls short of it, if it does. Not for `Kind::violation`.
std::optional<std::string> shortfall(const Expectation& expectation, const Playthrough& game, const Trial& trial);

}  // namespace stockade
