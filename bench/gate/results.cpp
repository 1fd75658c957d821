#include "bench/gate/results.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/input_error.hpp"
#include "bench/gate/benchmark_json.hpp"

namespace stockade::gate {
namespace {

[[noreturn]] void refuse_results(const std::string& file, const std::string& cause) {
    throw InputError({file}, cause,
                     "write it with --benchmark_repetitions=10 --benchmark_out=FILE --benchmark_out_format=json; or "
                     "for two versions of a game, add --game DIR or --adapter FILE");
}

Machine machine_of(const Json& context) {
    Machine machine{.host = member_as<std::string>(context, "host_name").value_or(""),
                    .cpus = member_as<std::int64_t>(context, "num_cpus").value_or(0),
                    .megahertz = member_as<double>(context, "mhz_per_cpu").value_or(0),
                    .frequency_scaling = member_as<bool>(context, "cpu_scaling_enabled").value_or(false)};
    for (const Json& cache : member_or_null(context, "caches")) {
        machine.cache_bytes = std::max(machine.cache_bytes, member_as<std::int64_t>(cache, "size").value_or(0));
    }
    return machine;
}

std::int64_t count_in(const Json& row, std::string_view key) {
    constexpr std::int64_t count_max = 1'000'000'000'000;  // Google Benchmark's own limit on iterations
    return std::clamp<std::int64_t>(member_as<std::int64_t>(row, key).value_or(0), 0, count_max);
}

/// What one run says of one benchmark. Its rows may be interleaved with those of others.
struct BenchmarkRows {
    void add(const Json& row) {
        const std::string aggregate = member_as<std::string>(row, "aggregate_name").value_or("");
        if (member_as<bool>(row, "error_occurred").value_or(false)) {
            error = "failed: " + member_as<std::string>(row, "error_message").value_or("no message");
        } else if (member_as<bool>(row, "skipped").value_or(false)) {
            error = "skipped: " + member_as<std::string>(row, "skip_message").value_or("no message");
        } else if (aggregate == "mean") {
            mean = &row;
        } else if (aggregate == "stddev") {
            deviation = &row;
        } else if (aggregate.empty()) {
            repetitions.push_back(&row);
        }
    }

    /// Adds the times under `key`. A time that is missing counts as 0, unless it `is_needed`.
    void add_times_to(std::vector<Sample>& samples, const char* key, bool is_needed, const std::string& file) const {
        const auto nanoseconds = [&](const Json& row) {
            static const std::map<std::string, double> units = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
            const std::string unit = member_as<std::string>(row, "time_unit").value_or("ns");
            if (!units.contains(unit)) {
                refuse_results(
                    file, fmt::format(R"(benchmark "{}" has the time unit "{}", not ns, us, ms or s)", name, unit));
            }
            const double time = member_as<double>(row, key).value_or(-1) * units.at(unit);
            if (time >= 0 && std::isfinite(time)) return time;
            if (is_needed)
                refuse_results(file, fmt::format(R"(benchmark "{}" has a row with no valid "{}")", name, key));
            return 0.0;
        };
        for (const Json* row : repetitions) samples.push_back({nanoseconds(*row)});
        if (!repetitions.empty()) return;
        if (deviation == nullptr) return samples.push_back({nanoseconds(*mean)});
        const auto count = std::max({count_in(*mean, "repetitions"), count_in(*mean, "iterations"), std::int64_t{1}});
        samples.push_back({nanoseconds(*mean), nanoseconds(*deviation), static_cast<std::size_t>(count)});
    }

    void add_counters_to(Counters& counters) const {
        static const std::set<std::string> not_counters = {
            "cpu_time",         "real_time",        "iterations",   "threads",
            "repetitions",      "repetition_index", "family_index", "per_family_instance_index",
            "bytes_per_second", "items_per_second"};
        for (const Json* row : repetitions.empty() ? std::vector{mean} : repetitions) {
            const auto iterations = static_cast<double>(std::max<std::int64_t>(count_in(*row, "iterations"), 1));
            const double time = member_as<double>(*row, "cpu_time").value_or(0);
            for (const auto& [key, value] : row->items()) {
                if (value.is_number() && value >= 0 && !not_counters.contains(key))
                    counters[key].push_back({value.get<double>(), iterations, time > 0 ? time : 1});
            }
        }
    }

    std::string name;
    std::string error;
    std::vector<const Json*> repetitions;
    const Json* mean = nullptr;
    const Json* deviation = nullptr;
};

/// In the order of their first rows.
std::vector<BenchmarkRows> rows_by_benchmark(const Json& run, const std::string& file) {
    const Json& rows = member_or_null(run, "benchmarks");
    if (!rows.is_array()) refuse_results(file, "this JSON has no \"benchmarks\" list, so it is not Google Benchmark's");

    std::vector<BenchmarkRows> gathered;
    std::map<std::string, std::size_t> positions;
    for (const Json& row : rows) {
        const std::string name =
            member_as<std::string>(row, "run_name").value_or(member_as<std::string>(row, "name").value_or(""));
        if (name.empty()) refuse_results(file, "a row of \"benchmarks\" has no name");
        const auto [position, is_new] = positions.emplace(name, gathered.size());
        if (is_new) gathered.push_back({name});
        gathered[position->second].add(row);
    }
    return gathered;
}

void pool(BenchmarkResult& result, const BenchmarkRows& rows, const std::string& file) {
    if (!rows.error.empty()) {
        result.error = rows.error;
        return;
    }
    const auto asks_for = [&](std::string_view suffix) { return rows.name.find(suffix) != std::string::npos; };
    const bool asks_for_clock = asks_for("/real_time") || asks_for("/manual_time");
    rows.add_times_to(result.clock, "real_time", asks_for_clock, file);
    if (!asks_for_clock) rows.add_times_to(result.cpu, "cpu_time", true, file);
    rows.add_counters_to(result.counters);
    if (rows.repetitions.empty()) {
        result.from_aggregates = true;
    } else if (result.first_iterations == 0) {
        result.first_iterations = count_in(*rows.repetitions.front(), "iterations");
    }
}

}  // namespace

void Results::add(std::string_view text, const std::string& file) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || text[start] != '{')
        refuse_results(file, "this is neither a program nor Google Benchmark's JSON");

    for (const Json& run : parse_benchmark_json(text, file)) {
        machines.push_back(machine_of(member_or_null(run, "context")));
        for (const BenchmarkRows& rows : rows_by_benchmark(run, file)) {
            // A family's complexity fit has a name but no time.
            if (rows.error.empty() && rows.repetitions.empty() && rows.mean == nullptr) continue;
            const auto [result, is_new] = benchmarks.try_emplace(rows.name);
            if (is_new) names.push_back(rows.name);
            pool(result->second, rows, file);
        }
    }
}

}  // namespace stockade::gate
