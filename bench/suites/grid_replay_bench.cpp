// The grid's workload as actions, with and without the invariants. The time for an action should not grow with it.
#include "bench/suites/grid_workload.hpp"
#include "properties/checker.hpp"

namespace stockade {
namespace {

std::vector<Action> actions_of(const GridWorkload& workload) {
    std::vector<Action> actions;
    actions.reserve(workload.tiles.size() + workload.removals.size());
    for (const Tile& tile : workload.tiles) actions.push_back(placing(tile));
    for (const Label label : workload.removals) actions.push_back({.verb = Verb::remove, .label = label});
    return actions;
}

void grid_replay_unchecked(benchmark::State& state) {
    const std::vector<Action> actions = actions_of(GridWorkload(state));
    World world(builtin_tiles_alone());
    while (state.KeepRunningBatch(std::ssize(actions))) {
        world.reset();
        for (const Action& action : actions) STOCKADE_ASSERT(world.apply(action) == Verdict::accepted);
    }
}

void grid_replay_checked(benchmark::State& state) {
    const std::vector<Action> actions = actions_of(GridWorkload(state));
    Checker checker(builtin_tiles_alone());
    while (state.KeepRunningBatch(std::ssize(actions))) {
        checker.reset();
        for (const Action& action : actions) checker.apply(action);
        checker.audit();
        STOCKADE_ASSERT(checker.violations().empty());
    }
}

BENCHMARK(grid_replay_unchecked)->Apply(growing_blocks);
BENCHMARK(grid_replay_checked)->Apply(growing_blocks);

}  // namespace
}  // namespace stockade
