// A campaign on the example Roblox game, against its scripts given placements and removals with no harness. An item is
// an action.
#include <filesystem>
#include <string>

#include <benchmark/benchmark.h>

#include "engines/roblox/adapted_engine.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {
namespace {

std::shared_ptr<roblox::StandIns> example_stand_ins() {
    const std::filesystem::path game = STOCKADE_ROBLOX_GAME;
    return std::make_shared<roblox::StandIns>(roblox::read_game(game / "default.project.json", game / "build.luau"));
}

void roblox_campaign(benchmark::State& state) {
    const Target target = black_box_target(roblox::adapted_setup(example_stand_ins()));
    const ContentPaths paths{.stock = false, .engine_types = *target.types};
    const LogHeader header = header_for(load_content(paths), paths, RuleSet::standard);
    std::uint64_t actions = 0;
    while (state.KeepRunning()) {
        actions +=
            run_campaign(header, target, PlayedTypes::all_of(*header.setup.content), {.runs = 400, .jobs = 1}).actions;
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

void roblox_scripts_alone(benchmark::State& state) {
    const std::shared_ptr<roblox::StandIns> stand_ins = example_stand_ins();
    const std::unique_ptr<lua::Service> server = stand_ins->borrow();
    stand_ins->ask(*server, {"reset", "1"});
    while (state.KeepRunning()) {
        const bool is_placed = stand_ins->ask(*server, {"tile", "1", "a", "Crate", "0", "0", "0", "0"}).reply == "ok";
        if (!is_placed || stand_ins->ask(*server, {"remove", "1", "a"}).reply != "ok")
            state.SkipWithError("the game refuses");
    }
    state.SetItemsProcessed(2 * state.iterations());
}

BENCHMARK(roblox_campaign)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
BENCHMARK(roblox_scripts_alone);

}  // namespace
}  // namespace stockade
