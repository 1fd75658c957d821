#include "bench/gate/benchmark_program.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <system_error>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/temporary_folder.hpp"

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

/// Callgrind clears its count whenever the benchmark's timer starts, and writes it to a file whenever the timer stops.
std::vector<std::string> callgrind_writing_to(const std::filesystem::path& folder) {
    return {"valgrind",
            "--quiet",
            "--tool=callgrind",
            "--trace-children=yes",
            "--vgdb=no",
            "--callgrind-out-file=" + (folder / "%p").string(),
            "--zero-before=benchmark::State::StartKeepRunning()",
            "--zero-before=benchmark::State::ResumeTiming()",
            "--dump-before=benchmark::State::PauseTiming()",
            "--dump-before=benchmark::State::FinishKeepRunning()"};
}

struct Dumps {
    double instructions = 0;
    double count = 0;
};

Dumps dumps_in(const std::filesystem::path& folder) {
    constexpr std::string_view key = "\ntotals: ";
    Dumps dumps;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        // The dumps are PID.1, PID.2 and so on. The plain PID holds what ran after the last of them.
        if (!entry.path().has_extension()) continue;
        const std::string dump = read_file(entry.path());
        const std::size_t at = dump.rfind(key);
        if (at == std::string::npos) continue;
        dumps.instructions += std::strtod(dump.c_str() + at + key.size(), nullptr);
        ++dumps.count;
    }
    return dumps;
}

}  // namespace

FinishedProcess BenchmarkProgram::start(std::vector<std::string> launcher,
                                        const std::vector<std::string>& flags) const {
    const bool launched = !launcher.empty();
    std::vector<std::string> command = std::move(launcher);
    command.push_back(std::filesystem::absolute(path_));
    command.insert(command.end(), flags.begin(), flags.end());
    command.insert(command.end(), logs_.begin(), logs_.end());
    try {
        return run_process(command);
    } catch (const std::system_error& error) {
        const std::string cause = error.code().message();
        if (launched)
            throw InputError({}, "cannot run valgrind: " + cause, "install Valgrind, or leave out --instructions");
        throw InputError({path_}, "cannot run it: " + cause, "check that it is built for this machine, and executable");
    }
}

std::vector<std::string> BenchmarkProgram::list() const {
    const FinishedProcess process = start({}, {"--benchmark_list_tests=true"});
    if (!process.failure.empty()) {
        throw InputError({path_}, "asked to list its benchmarks, it " + process.failure,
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
    const std::string report = folder / "results.json";
    const FinishedProcess process =
        start(launcher,
              {"--benchmark_filter=" + pattern_for_exactly(benchmark), fmt::format("--benchmark_min_time={}", seconds),
               "--benchmark_repetitions=1", "--benchmark_out_format=json", "--benchmark_out=" + report});
    if (!process.failure.empty()) return {.error = process.failure};
    if (!std::filesystem::exists(report)) {
        throw InputError({path_}, "it wrote no results when given --benchmark_out",
                         std::string(give_a_benchmark_program));
    }
    // A program that greets its user has its greeting listed as a name, and then runs nothing for it.
    const std::string text = read_file(report);
    const Results results = text.empty() ? Results{} : parse_results(text, path_.string() + "'s results");
    const auto found = std::ranges::find(results.benchmarks, benchmark, &BenchmarkResult::name);
    return found == results.benchmarks.end() ? BenchmarkResult{.error = "was listed, but did not run"} : *found;
}

Run BenchmarkProgram::time(const std::string& benchmark) const {
    const BenchmarkResult result = run({}, benchmark, timed_run_seconds);
    return {std::exp(result.time.value), result.error};
}

Run BenchmarkProgram::count_instructions(const std::string& benchmark) const {
    const TemporaryFolder dumps;
    // With no minimum time there are no trial runs, so the dumps hold exactly the reported iterations.
    const BenchmarkResult result = run(callgrind_writing_to(dumps.path()), benchmark, 0);
    if (!result.error.empty()) return {.error = result.error};
    const auto [instructions, stretches] = dumps_in(dumps.path());
    if (instructions == 0 || result.iterations == 0) {
        throw InputError({path_}, fmt::format("callgrind did not see the timer of \"{}\" start and stop", benchmark),
                         "do not strip the program, or link Google Benchmark as a shared library");
    }
    return {.cost = instructions / static_cast<double>(result.iterations), .stretch = instructions / stretches};
}

}  // namespace stockade::gate
