// Google Benchmark's JSON output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/gate/statistics.hpp"

namespace stockade::gate {

struct Machine {
    std::string host;
    std::int64_t cpus = 0;  ///< 0 if unknown, like the two below
    double megahertz = 0;
    std::int64_t cache_bytes = 0;  ///< of the largest cache
    bool frequency_scaling = false;
};

/// All the rows of one benchmark.
struct BenchmarkResult {
    std::string name;
    std::string error;  ///< empty if it ran
    /// Nanoseconds an iteration: of CPU time, unless the benchmark asks to be judged by the clock.
    LogMean time;
    bool from_aggregates = false;
    std::int64_t iterations = 0;  ///< over all repetitions
};

struct Results {
    Machine machine;
    std::vector<BenchmarkResult> benchmarks;  ///< in the order of their first rows
};

/// Throws InputError, naming `file`.
Results parse_results(std::string_view text, const std::string& file);

}  // namespace stockade::gate
