#pragma once

#include <vector>

#include "properties/black_box/played_step.hpp"
#include "replay/outside/scripted_log.hpp"

namespace stockade {

/// What another game's log says that its steps did, with no engine to ask. A step is accepted and changes what it
/// names, unless the expectations after it say otherwise.
std::vector<PlayedStep> as_recorded(const ScriptedLog& log);

}  // namespace stockade
