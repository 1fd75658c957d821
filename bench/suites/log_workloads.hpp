// Any log as a benchmark. `stockade perf --instructions` counts these by default.
#pragma once

#include <filesystem>
#include <span>

namespace stockade {

/// Registers `replay/NAME/unchecked` and `replay/NAME/checked` for each log, and each log in a folder.
/// Throws InputError.
void register_log_workloads(std::span<const std::filesystem::path> paths);

/// Registers a benchmark for each of a few scenarios that are built in, so that they run from any folder.
void register_built_in_workloads();

}  // namespace stockade
