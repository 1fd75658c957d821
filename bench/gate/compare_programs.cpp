// Two benchmark programs, run in rounds.
#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "bench/gate/benchmark_program.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/rounds.hpp"
#include "bench/gate/selection.hpp"

namespace stockade::gate {
namespace {

// Starting and stopping the timer takes a few hundred instructions, which would hide a change in less than this.
constexpr double stretch_instructions_min = 20'000;

/// One benchmark, in the base and in the new version.
struct BenchmarkPair {
    BenchmarkComparison* row = nullptr;
    Rounds costs;
    Rounds clocks;
    ByArm<Run> last;
    Counters base_counters;
    Counters new_counters;

    const std::string& base_error() const { return last[last[base_arm].error.empty() ? control_arm : base_arm].error; }
    bool errored() const { return !base_error().empty() || !last[new_arm].error.empty(); }

    void add(Arm arm, Run run) {
        costs[arm].push_back(run.cost);
        clocks[arm].push_back(run.clock);
        append_to(arm == new_arm ? new_counters : base_counters, run.counters);
        last[arm] = std::move(run);
    }
};

bool is_always_measurable(const Rounds& rounds) {
    return std::ranges::all_of(rounds, [](const std::vector<double>& costs) { return std::ranges::min(costs) > 0; });
}

void conclude_from_times(const BenchmarkPair& pair, double risk) {
    BenchmarkComparison& row = *pair.row;
    const bool has_cpu = is_always_measurable(pair.costs);
    const bool has_clock = is_always_measurable(pair.clocks);
    if (!has_cpu && !has_clock) return row.mark_inconclusive(no_measurable_time);
    conclude_from_rounds(row, has_cpu ? pair.costs : pair.clocks, risk);
    if (row.ratio && has_cpu && has_clock) row.downgrade_if_clock_rose(paired_ratios(pair.clocks, risk).candidate);
}

/// Counts hardly vary, so their interval is simply every ratio that the runs allow.
Interval range_of_ratios(std::span<const double> numerators, std::span<const double> denominators) {
    STOCKADE_ASSERT(!numerators.empty() && !denominators.empty());
    const auto [top_min, top_max] = std::ranges::minmax(numerators);
    const auto [bottom_min, bottom_max] = std::ranges::minmax(denominators);
    return {std::exp(log_mean(numerators).value - log_mean(denominators).value), top_min / bottom_max,
            top_max / bottom_min};
}

void conclude_from_instructions(const BenchmarkPair& pair) {
    BenchmarkComparison& row = *pair.row;
    fill_in_costs(row, pair.costs);
    row.control = range_of_ratios(pair.costs[control_arm], pair.costs[base_arm]);
    row.conclude(range_of_ratios(pair.costs[new_arm], base_costs_in(pair.costs)));
    if (row.outcome == RowOutcome::slower)
        row.where = rises_between(pair.last[base_arm].hotspots, pair.last[new_arm].hotspots);
    if (row.outcome == RowOutcome::unchanged && pair.last[base_arm].stretch < stretch_instructions_min)
        row.mark_inconclusive("its timer runs too briefly to count; time it instead");
}

void run_rounds(std::vector<BenchmarkPair>& pairs, const BenchmarkProgram& base, const BenchmarkProgram& candidate,
                const GateOptions& options) {
    const auto measure =
        options.measure == Measure::time ? &BenchmarkProgram::time : &BenchmarkProgram::count_instructions;
    const std::size_t rounds = rounds_wanted(options);
    std::mt19937 random(std::random_device{}());
    for (std::size_t round = 1; round <= rounds && !pairs.empty(); ++round) {
        spdlog::info("round {} of {}: {}", round, rounds, counted(pairs.size(), "benchmark"));
        std::ranges::shuffle(pairs, random);
        for (BenchmarkPair& pair : pairs) {
            if (pair.errored()) continue;
            for (const Arm arm : arms_in_random_order(random))
                pair.add(arm, std::invoke(measure, arm == new_arm ? candidate : base, pair.row->name));
        }
    }
}

/// Stockade's own suites would take hours under callgrind, so of its benchmark program only the logs are counted.
bool is_a_replayed_log(const std::string& name) { return name.starts_with("replay/") && name.ends_with("/unchecked"); }

}  // namespace

void compare_programs(Comparison& comparison, const GateOptions& options) {
    const bool timing = options.measure == Measure::time;
    const BenchmarkProgram base(comparison.base_name, options.logs);
    const BenchmarkProgram candidate(comparison.new_name, options.logs);
    const std::vector<std::string> base_names = base.list();
    GateOptions chosen = options;
    if (!timing && !options.filter && std::ranges::any_of(base_names, is_a_replayed_log)) {
        chosen.filter = "^replay/";
        comparison.notes.emplace_back("Only the replay/ benchmarks were counted. Choose others with --filter.");
    }
    const Selection selection(comparison, chosen);
    std::vector<BenchmarkPair> pairs;
    for (BenchmarkComparison* row :
         selection.add_rows(base_names, candidate.list(), timing ? Unit::nanoseconds : Unit::instructions))
        pairs.push_back({row});

    run_rounds(pairs, base, candidate, options);
    std::ranges::sort(pairs, {}, [](const BenchmarkPair& pair) { return pair.row->name; });
    for (const BenchmarkPair& pair : pairs) {
        if (pair.errored()) {
            pair.row->record_errors(pair.base_error(), pair.last[new_arm].error);
            continue;
        }
        timing ? conclude_from_times(pair, comparison_risk / static_cast<double>(pairs.size()))
               : conclude_from_instructions(pair);
        compare_counters(selection, pair.row->name, pair.base_counters, pair.new_counters);
    }
}

}  // namespace stockade::gate
