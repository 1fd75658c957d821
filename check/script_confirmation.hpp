// Findings that were made on the core, tried again on a mod's own scripts.
#pragma once

#include <vector>

#include "properties/black_box/engine_setup.hpp"
#include "properties/finding.hpp"
#include "replay/log.hpp"

namespace stockade {

/// Takes out each finding that the scripts mend, and lifts the caveat from each that they bear out. One that they
/// cannot decide stays as it is.
void retry_findings(std::vector<Finding>& findings, const LogHeader& header, const EngineSetup& engine);

}  // namespace stockade
