// Two files of results: the repetitions of one side are independent of the other's.
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/selection.hpp"

namespace stockade::gate {
namespace {

struct NamedResults {
    explicit NamedResults(const Results& results) {
        for (const BenchmarkResult& benchmark : results.benchmarks) {
            names.push_back(benchmark.name);
            by_name.emplace(benchmark.name, &benchmark);
        }
    }

    std::vector<std::string> names;
    std::map<std::string, const BenchmarkResult*> by_name;
};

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

void add_notes(Comparison& comparison, const Results& base, const Results& candidate) {
    if (base.machine.host != candidate.machine.host || differ_in_hardware(base.machine, candidate.machine)) {
        comparison.notes.push_back(fmt::format("The files come from different machines: {} and {}.",
                                               describe_machine(base.machine), describe_machine(candidate.machine)));
    }
    if (base.machine.frequency_scaling || candidate.machine.frequency_scaling) {
        comparison.notes.emplace_back("CPU frequency scaling was on, which adds noise.");
    }
    if (std::ranges::any_of(base.benchmarks, &BenchmarkResult::from_aggregates) ||
        std::ranges::any_of(candidate.benchmarks, &BenchmarkResult::from_aggregates)) {
        comparison.notes.emplace_back(
            "Some benchmarks have only aggregate rows: their mean and deviation are used, outliers included.");
    }
}

}  // namespace

void compare_results(Comparison& comparison, const Results& base, const Results& candidate, const std::string& filter) {
    const NamedResults base_side(base);
    const NamedResults new_side(candidate);
    const auto rows = select_benchmarks(comparison, base_side.names, new_side.names, filter);
    add_notes(comparison, base, candidate);

    for (BenchmarkComparison* row : rows) {
        const BenchmarkResult& before = *base_side.by_name.at(row->name);
        const BenchmarkResult& after = *new_side.by_name.at(row->name);
        if (!before.error.empty() || !after.error.empty()) {
            row->record_errors(before.error, after.error);
            continue;
        }
        const LogMean ratio = ratio_of(after.time, before.time);
        row->base_cost = std::exp(before.time.value);
        row->new_cost = std::exp(after.time.value);
        row->repetitions = ratio.repetitions;
        if (ratio.repetitions < repetitions_min) {
            row->leave_open(
                fmt::format("only {}; use --benchmark_repetitions=10", counted(ratio.repetitions, "repetition")));
            continue;
        }
        row->conclude(interval_of(ratio, comparison_risk / static_cast<double>(rows.size())), comparison.threshold);
        if (differ_in_hardware(base.machine, candidate.machine)) row->leave_open("measured on different hardware");
    }
}

}  // namespace stockade::gate
