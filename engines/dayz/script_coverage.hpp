// Which of the judged mods' methods and lines there are, and which have run.
#pragma once

#include "enforce/compiler/program.hpp"
#include "formats/mod/game.hpp"
#include "properties/coverage.hpp"

namespace stockade::dayz {

/// Adds to `coverage.files` only what the program has run, in whichever build.
void add_what_has_run(Coverage& coverage, const enforce::Program& program);

/// All that the judged mods have, of which nothing has run.
Coverage code_of(const enforce::Game& game);

Coverage marked_as_run(Coverage code, const Coverage& run);

}  // namespace stockade::dayz
