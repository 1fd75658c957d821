// The whole of `stockade import`, beside `grep -c Built` on the same file; and how often it picks the right fence.
#include <benchmark/benchmark.h>

#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "testing/simulated_server.hpp"

namespace stockade {
namespace {

constexpr std::size_t admin_log_lines = 1'000'000;
constexpr std::size_t building_lines_per_row = 300;  // roughly

/// Runs `command` on a log of which one line in `state.range(0)` is a building line.
void run_on_admin_log(benchmark::State& state, TemporaryFolder& folder, std::vector<std::string> command) {
    const auto one_in = static_cast<std::size_t>(state.range(0));
    const ServerOptions options{.rows = admin_log_lines / one_in / building_lines_per_row,
                                .other_lines_per_building_line = one_in - 1};
    command.push_back(folder.write("server.ADM", simulate_server(load_content({}), options).text));
    for ([[maybe_unused]] const auto iteration : state) {
        const FinishedProcess process = run_process(command);
        if (!process.failure.empty()) return state.SkipWithError(process.failure.c_str());
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(std::filesystem::file_size(command.back())));
}

void import_admin_log(benchmark::State& state) {
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("stockade");
    if (!exists(program)) return state.SkipWithError("build stockade beside stockade-bench");
    TemporaryFolder folder;
    run_on_admin_log(state, folder, {program, "import", "-o", folder / "out.stlog"});
}

void import_admin_log_grep(benchmark::State& state) {
    TemporaryFolder folder;
    run_on_admin_log(state, folder, {"grep", "-c", "Built"});
}

void import_accuracy(benchmark::State& state) {
    const LoadedContent stock = load_content({});
    const SimulatedLog log = simulate_server(stock, {.seed = 2024, .rows = 300, .has_raids = state.range(0) != 0});
    ImportScore score;
    for ([[maybe_unused]] const auto iteration : state) score = score_import(stock, log);
    const auto percent = [](std::uint64_t part, std::uint64_t whole) {
        return 100 * static_cast<double>(part) / static_cast<double>(whole);
    };
    state.counters["lines"] = static_cast<double>(score.lines());
    state.counters["right%"] = 100 * score.share_right();
    state.counters["applied%"] = percent(score.applied, score.lines());
    state.counters["right_of_applied%"] = percent(score.applied_right, score.applied);
    state.counters["right_of_ambiguous%"] = percent(score.ambiguous_right, score.ambiguous);
    state.counters["listed_of_ambiguous%"] = percent(score.ambiguous_listed, score.ambiguous);
    state.counters["unexplained"] = static_cast<double>(score.unexplained);
}

void at_each_density(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("building_one_in")->Arg(1000)->Arg(100)->Arg(10)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(import_admin_log)->Apply(at_each_density);
BENCHMARK(import_admin_log_grep)->Apply(at_each_density);
BENCHMARK(import_accuracy)->ArgName("raids")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
