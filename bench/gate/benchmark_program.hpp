// Any Google Benchmark program, driven through its command line. Each run is a fresh process, so that the luck of one
// memory layout is part of the measured noise and not a bias.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "bench/gate/results.hpp"

namespace stockade::gate {

struct Run {
    double cost = 0;     ///< of one iteration, in instructions or CPU time; 0 if only the clock counts
    double clock = 0;    ///< for one iteration of a timed run; 0 if unknown
    std::string error;   ///< empty if the benchmark ran
    double stretch = 0;  ///< instructions from a start of the timer to its stop, on average; 0 for a timed run
    Counters counters;
    Hotspots hotspots;  ///< instructions an iteration
};

/// A program that cannot be run, or is no benchmark program, is an InputError.
class BenchmarkProgram {
public:
    /// `logs` go to every run, as its last arguments.
    BenchmarkProgram(std::filesystem::path path, std::vector<std::filesystem::path> logs)
        : path_(std::move(path)), logs_(std::move(logs)) {}

    std::vector<std::string> list() const;
    /// In nanoseconds.
    Run time(const std::string& benchmark) const;
    /// Under Valgrind's callgrind. Like the time, the count leaves out set-up and pauses.
    Run count_instructions(const std::string& benchmark) const;

private:
    FinishedProcess start(std::vector<std::string> launcher, const std::vector<std::string>& flags) const;
    BenchmarkResult run(const std::vector<std::string>& launcher, const std::string& benchmark, double seconds) const;

    std::filesystem::path path_;
    std::vector<std::filesystem::path> logs_;
};

}  // namespace stockade::gate
