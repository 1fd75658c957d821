#include "bench/gate/results.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/input_error.hpp"
#include "base/json.hpp"

namespace stockade::gate {
namespace {

constexpr std::string_view how_to_write_results =
    "write it with --benchmark_repetitions=10 --benchmark_out=FILE --benchmark_out_format=json";

/// Google Benchmark writes a counter that is not a number as NaN or Infinity, and JSON has neither.
std::string without_non_numbers(std::string_view text) {
    std::string json(text);
    bool quoted = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        if (json[at] == '"') quoted = !quoted;
        if (json[at] == '\\') ++at;
        if (quoted || at >= json.size()) continue;
        for (const std::string_view word : {"NaN", "-Infinity", "Infinity"}) {
            // An empty object is no number either, and fits in the word, so that errors keep their columns.
            if (text.substr(at).starts_with(word))
                json.replace(at, word.size(), fmt::format("{:{}}", "{}", word.size()));
        }
    }
    return json;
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

/// The rows of one benchmark, gathered. Repetitions may be interleaved with those of others.
class BenchmarkRows {
public:
    BenchmarkRows(std::string name, const std::string& file) : result_{.name = std::move(name)}, file_(file) {}

    void add(const Json& row) {
        const std::string aggregate = member_as<std::string>(row, "aggregate_name").value_or("");
        if (member_as<bool>(row, "error_occurred").value_or(false)) {
            result_.error = "failed: " + member_as<std::string>(row, "error_message").value_or("no message");
        } else if (member_as<bool>(row, "skipped").value_or(false)) {
            result_.error = "skipped: " + member_as<std::string>(row, "skip_message").value_or("no message");
        } else if (aggregate == "mean") {
            mean_ = nanoseconds(row);
            aggregated_ = std::max(count(row, "repetitions"), count(row, "iterations"));
        } else if (aggregate == "stddev") {
            deviation_ = nanoseconds(row);
        } else if (aggregate.empty()) {
            times_.push_back(nanoseconds(row));
            result_.iterations += count(row, "iterations");
        }
    }

    /// Nothing for a family's complexity fit, which has a name but no time.
    std::optional<BenchmarkResult> finish() {
        if (!result_.error.empty()) return result_;
        if (times_.empty() && !mean_) return std::nullopt;
        result_.from_aggregates = times_.empty();
        if ((result_.from_aggregates ? *mean_ : std::ranges::min(times_)) == 0) {
            result_.error = "took no measurable time";
        } else if (result_.from_aggregates) {
            result_.time =
                log_mean(*mean_, deviation_.value_or(0), deviation_ ? std::max<std::int64_t>(aggregated_, 1) : 1);
        } else {
            result_.time = log_mean(times_);
        }
        return result_;
    }

private:
    static std::int64_t count(const Json& row, std::string_view key) {
        constexpr std::int64_t count_max = 1'000'000'000'000;  // Google Benchmark's own limit on iterations
        return std::clamp<std::int64_t>(member_as<std::int64_t>(row, key).value_or(0), 0, count_max);
    }

    double nanoseconds(const Json& row) const {
        static const std::map<std::string, double> units = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
        const std::string unit = member_as<std::string>(row, "time_unit").value_or("ns");
        if (!units.contains(unit)) refuse(fmt::format("has the time unit \"{}\", not ns, us, ms or s", unit));

        const auto asks_for = [&](std::string_view suffix) { return result_.name.find(suffix) != std::string::npos; };
        const char* key = asks_for("/real_time") || asks_for("/manual_time") ? "real_time" : "cpu_time";
        const double time = member_as<double>(row, key).value_or(-1) * units.at(unit);
        if (time < 0 || !std::isfinite(time)) refuse(fmt::format("has a row with no valid \"{}\"", key));
        return time;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError({file_}, fmt::format("benchmark \"{}\" {}", result_.name, cause),
                         std::string(how_to_write_results));
    }

    BenchmarkResult result_;
    const std::string& file_;
    std::vector<double> times_;
    std::optional<double> mean_;
    std::optional<double> deviation_;
    std::int64_t aggregated_ = 0;
};

}  // namespace

Results parse_results(std::string_view text, const std::string& file) {
    const auto refusal = [&](const char* cause) {
        return InputError({file}, cause, std::string(how_to_write_results));
    };
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || text[start] != '{') {
        throw refusal("this is neither a program nor Google Benchmark's JSON");
    }
    const Json root = parse_json(without_non_numbers(text), file);
    const Json& rows = member_or_null(root, "benchmarks");
    if (!rows.is_array()) throw refusal("this JSON has no \"benchmarks\" list, so it is not Google Benchmark's");

    std::vector<BenchmarkRows> gathered;
    std::map<std::string, std::size_t> positions;
    for (const Json& row : rows) {
        const std::string name =
            member_as<std::string>(row, "run_name").value_or(member_as<std::string>(row, "name").value_or(""));
        if (name.empty()) throw refusal("a row of \"benchmarks\" has no name");
        const auto [position, is_new] = positions.emplace(name, gathered.size());
        if (is_new) gathered.emplace_back(name, file);
        gathered[position->second].add(row);
    }

    Results results{.machine = machine_of(member_or_null(root, "context"))};
    for (BenchmarkRows& benchmark : gathered) {
        if (auto result = benchmark.finish()) results.benchmarks.push_back(std::move(*result));
    }
    return results;
}

}  // namespace stockade::gate
