// Two sets of results: the repetitions of one side are independent of the other's.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/selection.hpp"

namespace stockade::gate {
namespace {

bool differ_in_hardware(const Machine& left, const Machine& right) {
    const auto differ = [](auto one, auto other) { return one != 0 && other != 0 && one != other; };
    // Where the frequency scales, the file holds whatever it was at the start.
    const bool clocks_known = !left.frequency_scaling && !right.frequency_scaling;
    constexpr double clock_tolerance = 0.1;
    return differ(left.cpus, right.cpus) || differ(left.cache_bytes, right.cache_bytes) ||
           (clocks_known && differ(left.megahertz, right.megahertz) &&
            std::abs(left.megahertz / right.megahertz - 1) > clock_tolerance);
}

std::string describe_machine(const Machine& machine) {
    return fmt::format("\"{}\" ({} at {:.0f} MHz, {} KiB of cache)", machine.host, counted(machine.cpus, "CPU"),
                       machine.megahertz, machine.cache_bytes / 1024);
}

/// Returns whether all the runs were on like hardware.
bool note_machines(Comparison& comparison, const Results& base, const Results& candidate) {
    std::vector<Machine> machines = base.machines;
    machines.insert(machines.end(), candidate.machines.begin(), candidate.machines.end());
    const Machine& first = machines.front();
    auto other = std::ranges::find_if(machines, [&](const Machine& each) { return differ_in_hardware(first, each); });
    const bool are_alike = other == machines.end();
    if (are_alike) other = std::ranges::find_if(machines, [&](const Machine& each) { return each.host != first.host; });
    if (other != machines.end()) {
        comparison.notes.push_back(fmt::format("The files come from different machines: {} and {}.",
                                               describe_machine(first), describe_machine(*other)));
    }
    if (std::ranges::any_of(machines, &Machine::frequency_scaling))
        comparison.notes.emplace_back("CPU frequency scaling was on, which adds noise.");
    return are_alike;
}

void conclude_from_samples(BenchmarkComparison& row, const BenchmarkResult& before, const BenchmarkResult& after,
                           double risk) {
    const bool has_clock = is_measurable(before.clock) && is_measurable(after.clock);
    const bool has_cpu = is_measurable(before.cpu) && is_measurable(after.cpu);
    if (!before.error.empty() || !after.error.empty()) return row.record_errors(before.error, after.error);
    if (!has_cpu && !has_clock) {
        const auto error_of = [](const BenchmarkResult& side) { return side.has_a_time() ? "" : no_measurable_time; };
        return row.record_errors(error_of(before), before.has_a_time() ? no_measurable_time : error_of(after));
    }

    const LogMean base_time = log_mean(has_cpu ? before.cpu : before.clock);
    const LogMean new_time = log_mean(has_cpu ? after.cpu : after.clock);
    const LogMean ratio = ratio_of(new_time, base_time);
    row.base_cost = std::exp(base_time.value);
    row.new_cost = std::exp(new_time.value);
    row.repetitions = ratio.repetitions;
    if (ratio.repetitions < repetitions_min) {
        return row.mark_inconclusive(
            fmt::format("only {}; use --benchmark_repetitions=10", counted(ratio.repetitions, "repetition")));
    }
    row.conclude(interval_of(ratio, risk));
    if (has_cpu && has_clock)
        row.downgrade_if_clock_rose(interval_of(ratio_of(log_mean(after.clock), log_mean(before.clock)), risk));
}

}  // namespace

void compare_results(Comparison& comparison, const Results& base, const Results& candidate,
                     const GateOptions& options) {
    const Selection selection(comparison, options);
    const auto rows = selection.add_rows(base.names, candidate.names, Unit::nanoseconds);
    const bool hardware_is_alike = note_machines(comparison, base, candidate);

    bool any_from_aggregates = false;
    for (BenchmarkComparison* row : rows) {
        const BenchmarkResult& before = base.benchmarks.at(row->name);
        const BenchmarkResult& after = candidate.benchmarks.at(row->name);
        any_from_aggregates = any_from_aggregates || before.from_aggregates || after.from_aggregates;
        conclude_from_samples(*row, before, after, comparison_risk / static_cast<double>(rows.size()));
        if (row->ratio && !hardware_is_alike) row->mark_inconclusive("measured on different hardware");
        compare_counters(selection, row->name, before.counters, after.counters);
    }
    if (any_from_aggregates) {
        comparison.notes.emplace_back(
            "Some benchmarks have only aggregate rows: their mean and deviation are used, outliers included.");
    }
}

}  // namespace stockade::gate
