// Findings that were made on the core, tried again on a mod's own scripts.
#pragma once

#include <vector>

#include "properties/finding.hpp"
#include "properties/target.hpp"

namespace stockade {

/// Takes out each finding that the scripts mend, and makes certain each that they confirm although an override might
/// have mended it. One that they cannot decide stays as it is.
void confirm_on_scripts(std::vector<Finding>& findings, const WorldSetup& setup, const Target& scripts);

}  // namespace stockade
