// Runs benchmarks by name, and keeps the median of each figure that they give.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace stockade {

class Measurements : private benchmark::BenchmarkReporter {
public:
    explicit Measurements(const std::set<std::string>& names) {
        benchmark::RunSpecifiedBenchmarks(
            this, fmt::format("^({})(/process_time)?(/real_time|/manual_time)?$", fmt::join(names, "|")));
    }

    /// For an item where the benchmark counts those, and otherwise for an iteration. It is CPU time, unless the
    /// benchmark asks for the clock.
    double seconds(const std::string& name) { return counter(name, ""); }

    double counter(const std::string& name, const std::string& counter) {
        std::vector<double>& values = values_[{name, counter}];
        std::ranges::sort(values);
        all_ran_ = all_ran_ && !values.empty();
        return values.empty() ? 0 : values[values.size() / 2];
    }

    /// Whether every figure that was asked for so far was there. One that is not reads as 0.
    bool all_ran() const { return all_ran_; }

private:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration || run.real_accumulated_time <= 0) continue;
            const std::string& arguments = run.run_name.args;
            const std::string name = run.run_name.function_name + (arguments.empty() ? "" : "/") + arguments;
            for (const auto& [counter, value] : run.counters) values_[{name, counter}].push_back(value.value);

            const auto items = run.counters.find("items_per_second");
            const std::string& asked = run.run_name.time_type;
            const bool by_clock = asked.ends_with("real_time") || asked.ends_with("manual_time");
            const double spent = by_clock ? run.real_accumulated_time : run.cpu_accumulated_time;
            values_[{name, ""}].push_back(items != run.counters.end() ? 1 / items->second.value
                                                                      : spent / static_cast<double>(run.iterations));
        }
    }

    std::map<std::pair<std::string, std::string>, std::vector<double>> values_;  ///< by benchmark and counter
    bool all_ran_ = true;
};

}  // namespace stockade
