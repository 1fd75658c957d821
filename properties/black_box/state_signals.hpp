#pragma once

#include <vector>

#include "properties/black_box/playthrough.hpp"
#include "properties/signal.hpp"

namespace stockade {

/// The kind of its reply, and the kinds of state that came of it, which any engine shows.
void add_signals_of_last_step(const Playthrough& game, const GameDesign& design, std::vector<Signal>& signals);

}  // namespace stockade
