// Two programs, run in rounds. In a round each benchmark runs three times back to back, in random order: the base, the
// new version, and the base again as a control. Whatever slows the machine for a while slows all three, and cancels.
#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "bench/gate/benchmark_program.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/selection.hpp"

namespace stockade::gate {
namespace {

constexpr std::size_t timed_rounds = 20;
constexpr std::string_view replay_workloads = "^replay/";
// Starting and stopping the timer takes a few hundred instructions, which would hide a change in less than this.
constexpr double stretch_instructions_min = 20'000;

/// One program's runs of one benchmark.
struct Arm {
    const BenchmarkProgram* program = nullptr;
    std::vector<double> costs;  ///< one for each round, as are `clocks`
    std::vector<double> clocks;
    std::string error;
    double stretch = 0;
};

using Series = std::vector<double> Arm::*;

/// One benchmark, in the base and in the new version.
struct BenchmarkPair {
    BenchmarkComparison* row = nullptr;
    Arm base;
    Arm candidate;
    Arm control;

    const std::string& base_error() const { return base.error.empty() ? control.error : base.error; }
    bool errored() const { return !base_error().empty() || !candidate.error.empty(); }

    bool always_has(Series series) const {
        const auto has = [&](const Arm& arm) { return std::ranges::min(arm.*series) > 0; };
        return has(base) && has(candidate) && has(control);
    }
};

void run_round(BenchmarkPair& pair, Measure measure, std::mt19937& random) {
    std::array arms = {&pair.base, &pair.candidate, &pair.control};
    std::shuffle(arms.begin(), arms.end(), random);
    for (Arm* arm : arms) {
        const std::string& name = pair.row->name;
        const Run run = measure == Measure::time ? arm->program->time(name) : arm->program->count_instructions(name);
        arm->costs.push_back(run.cost);
        arm->clocks.push_back(run.clock);
        arm->error = run.error;
        arm->stretch = run.stretch;
    }
}

struct PairedRatios {
    Interval candidate;
    Interval control;
};

PairedRatios paired_ratios(const BenchmarkPair& pair, Series series, double risk) {
    STOCKADE_ASSERT(pair.candidate.costs.size() == pair.base.costs.size() &&
                    pair.control.costs.size() == pair.base.costs.size());
    std::vector<double> ratios;
    std::vector<double> control_ratios;
    for (std::size_t round = 0; round < pair.base.costs.size(); ++round) {
        const double base = (pair.base.*series)[round];
        const double control = (pair.control.*series)[round];
        ratios.push_back((pair.candidate.*series)[round] / std::sqrt(base * control));
        control_ratios.push_back(control / base);
    }
    return {interval_of(log_mean(ratios), risk), interval_of(log_mean(control_ratios), risk)};
}

void conclude_from_times(const BenchmarkPair& pair, Series series, double threshold, double risk) {
    BenchmarkComparison& row = *pair.row;
    if (row.repetitions < repetitions_min)
        return row.mark_inconclusive(fmt::format("only {}", counted(row.repetitions, "repetition")));
    const PairedRatios ratios = paired_ratios(pair, series, risk);
    row.control = ratios.control;
    row.conclude(ratios.candidate, threshold);
    if (series != &Arm::clocks && pair.always_has(&Arm::clocks))
        row.downgrade_if_clock_rose(paired_ratios(pair, &Arm::clocks, risk).candidate, threshold);
}

/// Counts hardly vary, so their interval is simply every ratio that the runs allow.
Interval range_of_ratios(std::span<const double> numerators, std::span<const double> denominators) {
    STOCKADE_ASSERT(!numerators.empty() && !denominators.empty());
    const auto [top_min, top_max] = std::ranges::minmax(numerators);
    const auto [bottom_min, bottom_max] = std::ranges::minmax(denominators);
    return {std::exp(log_mean(numerators).value - log_mean(denominators).value), top_min / bottom_max,
            top_max / bottom_min};
}

void conclude(const BenchmarkPair& pair, const GateOptions& options, double risk) {
    BenchmarkComparison& row = *pair.row;
    if (pair.errored()) return row.record_errors(pair.base_error(), pair.candidate.error);

    const Series series = pair.always_has(&Arm::costs) ? &Arm::costs : &Arm::clocks;
    if (!pair.always_has(series)) return row.mark_inconclusive(no_measurable_time);

    std::vector<double> base_costs = pair.base.*series;
    base_costs.insert(base_costs.end(), (pair.control.*series).begin(), (pair.control.*series).end());
    row.base_cost = std::exp(log_mean(base_costs).value);
    row.new_cost = std::exp(log_mean(pair.candidate.*series).value);
    row.repetitions = pair.candidate.costs.size();
    if (options.measure == Measure::time) return conclude_from_times(pair, series, options.threshold, risk);

    row.control = range_of_ratios(pair.control.costs, pair.base.costs);
    row.conclude(range_of_ratios(pair.candidate.costs, base_costs), options.threshold);
    if (row.outcome == Outcome::unchanged && pair.base.stretch < stretch_instructions_min) {
        row.mark_inconclusive("its timer runs too briefly to count; time it instead");
    }
}

}  // namespace

void compare_programs(Comparison& comparison, const GateOptions& options) {
    const bool timing = options.measure == Measure::time;
    const std::size_t rounds = options.repetitions.value_or(timing ? timed_rounds : 1);
    if (rounds == 0) throw InputError({}, "--repetitions is 0", "give 1 or more");

    const BenchmarkProgram base(comparison.base_name, options.logs);
    const BenchmarkProgram candidate(comparison.new_name, options.logs);
    const std::vector<std::string> base_names = base.list();
    const std::string filter = options.filter.value_or(std::string(timing ? "" : replay_workloads));
    std::vector<BenchmarkPair> pairs;
    for (BenchmarkComparison* row : select_benchmarks(comparison, base_names, candidate.list(), filter)) {
        pairs.push_back({row, {&base}, {&candidate}, {&base}});
    }

    std::mt19937 random(std::random_device{}());
    for (std::size_t round = 1; round <= rounds && !pairs.empty(); ++round) {
        spdlog::info("round {} of {}: {}", round, rounds, counted(pairs.size(), "benchmark"));
        std::shuffle(pairs.begin(), pairs.end(), random);
        for (BenchmarkPair& pair : pairs) {
            if (!pair.errored()) run_round(pair, options.measure, random);
        }
    }
    for (const BenchmarkPair& pair : pairs)
        conclude(pair, options, comparison_risk / static_cast<double>(pairs.size()));
}

}  // namespace stockade::gate
