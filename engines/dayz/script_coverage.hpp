// Which of the judged mods' methods and lines there are, and which have run.
#pragma once

#include <vector>

#include "enforce/compiler/program.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "formats/mod/game.hpp"
#include "properties/coverage.hpp"
#include "properties/signal.hpp"

namespace stockade::dayz {

/// Adds to `coverage.files` only what the program has run, in whichever build.
void add_what_has_run(Coverage& coverage, const enforce::Program& program);

/// All that the judged mods have, of which nothing has run.
Coverage code_of(const enforce::Game& game);

Coverage marked_as_run(Coverage code, const Coverage& run);
/// Takes what the probes of that machine have read.
void add_signals(std::vector<Signal>& signals, StandIn& world, bool is_doubtful);

}  // namespace stockade::dayz
