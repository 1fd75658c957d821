// Counting a benchmark's instructions with Valgrind's callgrind.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/gate/hotspots.hpp"

namespace stockade::gate {

/// The command to put before a benchmark program. With `by_thread`, each thread that has a timer counts for itself;
/// without, there must be one timer, and the work of all threads counts while it runs.
std::vector<std::string> callgrind_writing_to(const std::filesystem::path& folder, bool by_thread);

struct CountedRun {
    double instructions = 0;
    std::size_t stretches = 0;  ///< from a start of a timer to its stop
    std::size_t timers = 0;
    Hotspots hotspots;  ///< each with its costliest line
};

/// The first run of the benchmark's function. How many more there are, and how long, may depend on the clock.
CountedRun first_run_in(const std::filesystem::path& folder);

}  // namespace stockade::gate
