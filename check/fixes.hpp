// Tries the fixes of `check` in memory before they are printed. That also shows which errors have one cause.
#pragma once

#include <vector>

#include "check/lints/remedy.hpp"
#include "core/content.hpp"
#include "formats/load_content.hpp"

namespace stockade {

/// Gives each finding the first of its remedies that clears it and makes nothing worse. Broken invariants that a
/// lint's error has for its consequences move into that finding.
void try_fixes(std::vector<Finding>& findings, const RemedyBook& remedies_of_lints, const LoadedContent& content,
               const WorldSetup& setup);

}  // namespace stockade
