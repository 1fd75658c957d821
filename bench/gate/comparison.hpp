// What the gate found, and the rule that turns an interval into an outcome.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/gate/hotspots.hpp"
#include "bench/gate/statistics.hpp"

namespace stockade::gate {

/// The chance that any interval of a comparison misses its true ratio. The benchmarks share it equally (Bonferroni).
constexpr double comparison_risk = 0.05;

enum class RowOutcome : std::uint8_t { slower, inconclusive, errored, faster, unchanged, added, removed };
std::string_view name_of(RowOutcome outcome);

/// `ratio` is new over base, and a `threshold` of 0.05 is 5%.
RowOutcome judge(const Interval& ratio, double threshold);

enum class Unit : std::uint8_t { nanoseconds, instructions, count, factor };
std::string_view name_of(Unit unit);

struct BenchmarkComparison {
    std::string name;
    Unit unit = Unit::nanoseconds;
    double threshold = 0;
    bool is_advisory = false;  ///< it is shown, and decides nothing
    RowOutcome outcome = RowOutcome::inconclusive;
    std::string reason;               ///< why it is inconclusive, or what the error was
    std::optional<double> base_cost;  ///< an iteration
    std::optional<double> new_cost;
    std::optional<Interval> ratio;
    std::optional<Interval> control;  ///< the base against itself
    std::size_t repetitions = 0;
    std::vector<Rise> where;  ///< if it is slower, and the functions are known

    void mark_inconclusive(std::string why);
    /// Judges `measured`, unless the control differs from the base enough to be judged a change itself.
    void conclude(const Interval& measured);
    /// For two exact counts, either of which may be 0.
    void conclude_exactly(double base, double candidate);
    /// CPU time leaves out waiting. Call this after `conclude` on it: a rise by the clock makes a pass inconclusive.
    void downgrade_if_clock_rose(const Interval& clock);
    /// At least one of the errors is not empty. Only one that the base lacks may hide a slowdown.
    void record_errors(const std::string& base_error, const std::string& new_error);
};

enum class Measure : std::uint8_t { time, instructions, work, requests };
enum class Decision : std::uint8_t { pass, fail, inconclusive };

struct Comparison {
    std::string base_name;
    std::string new_name;
    Measure measure = Measure::time;
    double threshold = 0;
    std::deque<BenchmarkComparison> benchmarks;
    std::vector<std::string> notes;
    struct Games {
        std::size_t compared = 0;
        std::size_t left_out = 0;  ///< since the two versions play them differently
    };
    std::optional<Games> games;

    /// Of the rows that decide.
    std::size_t count(RowOutcome outcome) const;
    Decision decision() const;
};

}  // namespace stockade::gate
