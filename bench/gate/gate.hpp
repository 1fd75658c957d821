// The regression gate: did any benchmark get slower?
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/gate/comparison.hpp"
#include "bench/gate/results.hpp"

namespace stockade::gate {

struct GateOptions {
    Measure measure = Measure::time;
    double threshold = 0.05;
    std::optional<std::string> filter;        ///< by default all are timed, and the replay workloads are counted
    std::optional<std::size_t> repetitions;   ///< by default 20 when timing, and 1 when counting
    std::vector<std::filesystem::path> logs;  ///< for both programs to run in place of their suites
};

/// Compares two programs or two sets of results, each a JSON file or a folder of those. Throws InputError.
Comparison compare(const std::filesystem::path& base, const std::filesystem::path& candidate,
                   const GateOptions& options);

/// Each fills a `comparison` that has only its names, measure and threshold.
void compare_results(Comparison& comparison, const Results& base, const Results& candidate, const std::string& filter);
void compare_programs(Comparison& comparison, const GateOptions& options);

}  // namespace stockade::gate
