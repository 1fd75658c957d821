#include <functional>
#include <set>

#include <benchmark/benchmark.h>

#include "bench/suites/log_workloads.hpp"
#include "properties/checker.hpp"
#include "replay/log.hpp"
#include "replay/suite.hpp"

namespace stockade {

namespace embedded {
extern const std::string_view raid_workload;
extern const std::string_view repair_workload;
extern const std::string_view grid_workload;
}  // namespace embedded

namespace {

// A short log is played many times an iteration, so that the timer's own instructions do not hide a change.
constexpr std::size_t steps_per_iteration_min = 2000;

using Opener = std::function<std::unique_ptr<LogReader>()>;

/// `Player` is a World or a Checker. The log is read before the timer starts.
template <class Player>
void play_log(benchmark::State& state, const Opener& open) try {
    const Log log = read_all(*open());
    const std::vector<Action> actions = log.actions();
    if (actions.empty()) return state.SkipWithError("the log has no steps");
    const std::size_t plays = (steps_per_iteration_min + actions.size() - 1) / actions.size();

    Player player(log.header.setup);
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::size_t play = 0; play < plays; ++play) {
            log.header.snapshot.empty() ? player.reset() : player.restore(log.header.snapshot);
            for (const Action& action : actions) benchmark::DoNotOptimize(player.apply(action));
            if constexpr (std::is_same_v<Player, Checker>) player.audit();
        }
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(plays * actions.size()));
} catch (const std::runtime_error& error) {
    state.SkipWithError(error.what());
}

void register_log(const std::string& name, const Opener& open) {
    // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns them
    benchmark::RegisterBenchmark(("replay/" + name + "/unchecked").c_str(), play_log<World>, open);
    benchmark::RegisterBenchmark(("replay/" + name + "/checked").c_str(), play_log<Checker>, open);
    // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
}

}  // namespace

void register_log_workloads(std::span<const std::filesystem::path> paths) {
    std::set<std::string> names;
    for (const std::filesystem::path& log : logs_under(paths)) {
        // A wrong path fails now, not after the benchmarks before it.
        open_log(log);
        register_log(names.insert(log.stem()).second ? log.stem() : log, [log] { return open_log(log); });
    }
}

void register_built_in_workloads() {
    for (const auto& [name, text] :
         {std::pair("raid", embedded::raid_workload), std::pair("repair", embedded::repair_workload),
          std::pair("grid", embedded::grid_workload)}) {
        register_log(name, [name, text] { return open_log(InputFile(name, std::string(text))); });
    }
}

}  // namespace stockade
