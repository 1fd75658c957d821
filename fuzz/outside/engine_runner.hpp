#pragma once

#include <functional>
#include <memory>

#include "fuzz/runner.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {

/// It has an engine of its own, and `header` and `subjects` must outlive it. An engine may be slow, so a run is cut
/// short once `is_over` says so. Its calls throw InputError if the engine lacks a verb that every game needs.
std::unique_ptr<Runner> engine_runner(const LogHeader& header, const Subjects& subjects, const EngineSetup& setup,
                                      std::function<bool()> is_over);

}  // namespace stockade
