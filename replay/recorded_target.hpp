#pragma once

#include <vector>

#include "properties/target.hpp"
#include "replay/buffered_log.hpp"

namespace stockade {

/// Stands in for another game's engine, in order to show one log of it, and checks nothing. Each step is accepted and
/// changes what it names, unless the expectations after it say otherwise.
Target recorded_target(std::vector<BufferedLog::Line> lines);

}  // namespace stockade
