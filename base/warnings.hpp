// Slips that were read past go to the logger, in the form that errors have.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/input_error.hpp"

namespace stockade {

void log_warning(const Diagnostic& warning);
void log_warnings(std::span<const Diagnostic> warnings);

/// Keeps each warning that this thread logs while it lasts.
class WarningRecorder {
public:
    WarningRecorder();
    WarningRecorder(const WarningRecorder&) = delete;
    WarningRecorder& operator=(const WarningRecorder&) = delete;
    ~WarningRecorder();

    std::vector<Diagnostic> warnings;
};

}  // namespace stockade
