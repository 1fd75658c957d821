#include "base/warnings.hpp"

#include <spdlog/spdlog.h>

namespace stockade {

void log_warning(const Diagnostic& warning) { spdlog::warn("{}", describe(warning, "warning")); }

void log_warnings(std::span<const Diagnostic> warnings) {
    for (const Diagnostic& warning : warnings) log_warning(warning);
}

}  // namespace stockade
