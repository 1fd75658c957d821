#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/gate/comparison.hpp"

namespace stockade::gate {

/// A pattern is an extended regular expression. A leading `-` inverts it, as in Google Benchmark.
struct GateOptions {
    struct OwnThreshold {
        std::string pattern;
        double threshold = 0;
    };

    Measure measure = Measure::time;
    double threshold = 0.05;
    std::vector<OwnThreshold> own_thresholds;  ///< the last that matches a row counts
    std::vector<std::string> flaky;            ///< patterns of the rows that decide nothing
    std::optional<std::string> filter;
    std::optional<std::size_t> repetitions;   ///< by default 20 when timing, and 1 when counting
    std::vector<std::filesystem::path> logs;  ///< to play in place of the programs' suites, or of generated games
};

}  // namespace stockade::gate
