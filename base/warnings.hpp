// Slips that were read past go to the logger, in the form that errors have.
#pragma once

#include <span>

#include "base/input_error.hpp"

namespace stockade {

void log_warning(const Diagnostic& warning);
void log_warnings(std::span<const Diagnostic> warnings);

}  // namespace stockade
