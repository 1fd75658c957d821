// Google Benchmark's JSON output.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bench/gate/counters.hpp"
#include "bench/gate/statistics.hpp"

namespace stockade::gate {

struct Machine {
    std::string host;
    std::int64_t cpus = 0;  ///< 0 if unknown, like the two below
    double megahertz = 0;
    std::int64_t cache_bytes = 0;  ///< of the largest cache
    bool frequency_scaling = false;
};

constexpr const char* no_measurable_time = "took no measurable time";

/// All the repetitions of one benchmark. Times are in nanoseconds an iteration.
struct BenchmarkResult {
    std::string error;        ///< empty if it always ran
    std::vector<Sample> cpu;  ///< empty if the benchmark asks to be judged by the clock
    std::vector<Sample> clock;
    Counters counters;
    bool from_aggregates = false;
    std::int64_t first_iterations = 0;  ///< of its first repetition; 0 if there are only aggregates

    bool has_a_time() const { return is_measurable(cpu) || is_measurable(clock); }
};

/// Any number of runs, pooled.
struct Results {
    /// Adds the runs in one file. Throws InputError, naming `file`.
    void add(std::string_view text, const std::string& file);

    std::vector<Machine> machines;   ///< one for each run
    std::vector<std::string> names;  ///< in the order of their first rows
    std::map<std::string, BenchmarkResult> benchmarks;
};

}  // namespace stockade::gate
