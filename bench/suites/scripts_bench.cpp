// Loading the game's scripts and playing on them. These exist only where STOCKADE_GAME names a game.
#include <cstdlib>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/temporary_folder.hpp"
#include "engines/dayz/script_setup.hpp"
#include "fuzz/runner.hpp"

namespace stockade {
namespace {

enforce::GamePaths named_game() { return {environment_variable("STOCKADE_GAME")}; }

void scripts_load(benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(enforce::load_game(named_game()));
}

void scripts_read_by_cat(benchmark::State& state) {
    const std::shared_ptr<const enforce::Game> game = enforce::load_game(named_game());
    std::string names;
    for (const std::filesystem::path& file : game->files) names += file.string() + '\0';
    const TemporaryFolder folder;
    write_file(folder / "names", names);
    const std::string command = fmt::format("xargs -0 cat <'{}' >/dev/null", (folder / "names").string());
    // NOLINTNEXTLINE(concurrency-mt-unsafe): benchmarks run on one thread
    while (state.KeepRunning()) STOCKADE_ASSERT(std::system(command.c_str()) == 0);
}

/// Generated and checked games on the stock Fence. An item is an action.
void play_fences(benchmark::State& state, bool on_scripts) {
    constexpr std::uint64_t runs = 64;
    const LogHeader header = header_for(load_content({}), {}, RuleSet::dayz_1_29);
    const PlayedTypes fence = PlayedTypes::named(*header.setup.content, std::vector<std::string>{"Fence"}, {});
    const Target target =
        on_scripts
            ? black_box_target(dayz::script_setup(std::make_shared<dayz::ServerPool>(named_game()), header.setup, {}))
            : core_target();
    Runner runner(header, target, fence);
    std::size_t actions = 0;
    while (state.KeepRunning()) {
        for (std::uint64_t run = 0; run < runs; ++run) actions += runner.play(1, run, [] { return false; });
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

[[maybe_unused]] const bool are_script_benchmarks_registered = [] {
    if (environment_variable("STOCKADE_GAME") == nullptr) return false;
    benchmark::RegisterBenchmark("scripts_load", scripts_load)->UseRealTime();
    benchmark::RegisterBenchmark("scripts_read_by_cat", scripts_read_by_cat)->UseRealTime();
    benchmark::RegisterBenchmark("scripts_fence_campaign", play_fences, true);
    benchmark::RegisterBenchmark("scripts_fence_campaign_on_the_core", play_fences, false);
    return true;
}();

}  // namespace
}  // namespace stockade
