// The part of a check that runs the game's scripts: what they really do replaces what the core guessed of them.
#pragma once

#include <vector>

#include "check/check.hpp"
#include "engines/dayz/scripted_game.hpp"

namespace stockade {

/// Tries each finding of `result.before_folding` on the scripts, and clears or confirms it. Then it plays a campaign on
/// them, and brings the rest of `result` up to date. Returns the findings that only the scripts could give.
std::vector<Finding> check_on_scripts(dayz::ScriptedGame& game, const LoadedContent& content, const LogHeader& header,
                                      const CheckProgress& show_progress, CheckResult& result);

}  // namespace stockade
