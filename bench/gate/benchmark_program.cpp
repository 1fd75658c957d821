#include "bench/gate/benchmark_program.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/temporary_folder.hpp"
#include "bench/gate/callgrind.hpp"

namespace stockade::gate {
namespace {

// Many short runs beat a few long ones: the three runs of a round then meet the same machine.
constexpr double timed_run_seconds = 0.02;

constexpr std::string_view give_a_benchmark_program = "give a program that is built on Google Benchmark";

std::string pattern_for_exactly(std::string_view name) {
    std::string pattern = "^";
    for (const char letter : name) {
        if (std::string_view(R"(.[\()*+?{|^$)").find(letter) != std::string_view::npos) pattern += '\\';
        pattern += letter;
    }
    return pattern + '$';
}

/// The number that a setting such as "/threads:" has in a benchmark's name, or 1.
double setting_in(const std::string& name, std::string_view setting) {
    const std::size_t at = name.rfind(setting);
    return at == std::string::npos ? 1 : std::max(1.0, std::strtod(name.c_str() + at + setting.size(), nullptr));
}

/// The report is of the first run only if no trial runs came before it, and may hold nothing but aggregates.
double iterations_of_first_run(const std::string& name, const BenchmarkResult& result, const CountedRun& run) {
    const bool had_trials =
        name.find("/min_time:") != std::string::npos || name.find("/min_warmup_time:") != std::string::npos;
    if (!had_trials && result.first_iterations > 0) return static_cast<double>(result.first_iterations);
    return setting_in(name, "/iterations:") * static_cast<double>(run.timers);
}

}  // namespace

FinishedProcess BenchmarkProgram::start(std::vector<std::string> launcher,
                                        const std::vector<std::string>& flags) const {
    const bool launched = !launcher.empty();
    std::vector<std::string> command = std::move(launcher);
    command.push_back(std::filesystem::absolute(path_).string());
    command.insert(command.end(), flags.begin(), flags.end());
    for (const std::filesystem::path& log : logs_) command.push_back(log.string());
    try {
        return run_process(command);
    } catch (const std::system_error& error) {
        const std::string cause = error.code().message();
        if (launched)
            throw InputError({}, "cannot run valgrind: " + cause, "install Valgrind, or leave out --instructions");
        throw InputError({path_.string()}, "cannot run it: " + cause,
                         "check that it is built for this machine, and executable");
    }
}

std::vector<std::string> BenchmarkProgram::list() const {
    const FinishedProcess process = start({}, {"--benchmark_list_tests=true"});
    if (!process.failure.empty()) {
        throw InputError({path_.string()}, "asked to list its benchmarks, it " + process.failure,
                         std::string(give_a_benchmark_program));
    }
    std::vector<std::string> names;
    std::istringstream lines(process.output);
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty()) names.push_back(line);
    }
    return names;
}

BenchmarkResult BenchmarkProgram::run(const std::vector<std::string>& launcher, const std::string& benchmark,
                                      double seconds) const {
    const TemporaryFolder folder;
    const std::string report = (folder / "results.json").string();
    const FinishedProcess process =
        start(launcher,
              {"--benchmark_filter=" + pattern_for_exactly(benchmark), fmt::format("--benchmark_min_time={}", seconds),
               "--benchmark_repetitions=1", "--benchmark_out_format=json", "--benchmark_out=" + report});
    if (!process.failure.empty()) return {.error = process.failure};
    if (!std::filesystem::exists(report)) {
        throw InputError({path_.string()}, "it wrote no results when given --benchmark_out",
                         std::string(give_a_benchmark_program));
    }
    // A program that greets its user has its greeting listed as a name, and then runs nothing for it.
    const std::string text = read_file(report);
    Results results;
    if (!text.empty()) results.add(text, path_.string() + "'s results");
    const auto found = results.benchmarks.find(benchmark);
    return found == results.benchmarks.end() ? BenchmarkResult{.error = "was listed, but did not run"} : found->second;
}

Run BenchmarkProgram::time(const std::string& benchmark) const {
    const BenchmarkResult result = run({}, benchmark, timed_run_seconds);
    if (!result.error.empty()) return {.error = result.error};
    if (!result.has_a_time()) return {.error = no_measurable_time};
    const auto typical = [](const std::vector<Sample>& times) {
        return is_measurable(times) ? std::exp(log_mean(times).value) : 0;
    };
    return {.cost = typical(result.cpu), .clock = typical(result.clock), .counters = result.counters};
}

Run BenchmarkProgram::count_instructions(const std::string& benchmark) const {
    const TemporaryFolder dumps;
    const bool by_thread = setting_in(benchmark, "/threads:") > 1;
    const BenchmarkResult result = run(callgrind_writing_to(dumps.path(), by_thread), benchmark, 0);
    if (!result.error.empty()) return {.error = result.error};
    CountedRun counted = first_run_in(dumps.path());
    if (counted.instructions == 0) {
        throw InputError({path_.string()},
                         fmt::format("callgrind did not see the timer of \"{}\" start and stop", benchmark),
                         "do not strip the program, or link Google Benchmark as a shared library");
    }
    const double iterations = iterations_of_first_run(benchmark, result, counted);
    for (auto& [function, hotspot] : counted.hotspots) hotspot.cost /= iterations;
    return {.cost = counted.instructions / iterations,
            .stretch = counted.instructions / static_cast<double>(counted.stretches),
            .counters = result.counters,
            .hotspots = std::move(counted.hotspots)};
}

}  // namespace stockade::gate
