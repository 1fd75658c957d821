// What the gate found, and the rule that turns an interval into an outcome.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/gate/statistics.hpp"

namespace stockade::gate {

/// The chance that any interval of a comparison misses its true ratio. The benchmarks share it equally (Bonferroni).
constexpr double comparison_risk = 0.05;

enum class Outcome : std::uint8_t { slower, inconclusive, errored, faster, unchanged, added, removed };
std::string_view name_of(Outcome outcome);

/// `ratio` is new over base, and a `threshold` of 0.05 is 5%.
Outcome judge(const Interval& ratio, double threshold);

struct BenchmarkComparison {
    std::string name;
    Outcome outcome = Outcome::inconclusive;
    std::string reason;               ///< why it is inconclusive, or what the error was
    std::optional<double> base_cost;  ///< an iteration
    std::optional<double> new_cost;
    std::optional<Interval> ratio;
    std::optional<Interval> control;  ///< the base against itself
    std::size_t repetitions = 0;

    void mark_inconclusive(std::string why);
    /// Judges `measured`, unless the control differs from the base enough to be judged a change itself.
    void conclude(const Interval& measured, double threshold);
    /// CPU time leaves out waiting. Call this after `conclude` on it: a rise by the clock makes a pass inconclusive.
    void downgrade_if_clock_rose(const Interval& clock, double threshold);
    /// At least one of the errors is not empty. Only one that the base lacks may hide a slowdown.
    void record_errors(const std::string& base_error, const std::string& new_error);
};

enum class Measure : std::uint8_t { time, instructions };
enum class Decision : std::uint8_t { pass, fail, inconclusive };

struct Comparison {
    std::string base_name;
    std::string new_name;
    Measure measure = Measure::time;
    double threshold = 0;
    std::vector<BenchmarkComparison> benchmarks;
    std::vector<std::string> notes;

    std::size_t count(Outcome outcome) const;
    Decision decision() const;
};

}  // namespace stockade::gate
