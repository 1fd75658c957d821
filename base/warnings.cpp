#include "base/warnings.hpp"

#include <spdlog/spdlog.h>

#include "base/assert.hpp"

namespace stockade {
namespace {

thread_local WarningRecorder* warning_recorder = nullptr;

}  // namespace

WarningRecorder::WarningRecorder() {
    STOCKADE_ASSERT(warning_recorder == nullptr);
    warning_recorder = this;
}

WarningRecorder::~WarningRecorder() { warning_recorder = nullptr; }

void log_warning(const Diagnostic& warning) {
    spdlog::warn("{}", describe(warning, "warning"));
    if (warning_recorder != nullptr) warning_recorder->warnings.push_back(warning);
}

void log_warnings(std::span<const Diagnostic> warnings) {
    for (const Diagnostic& warning : warnings) log_warning(warning);
}

}  // namespace stockade
