// Placement and collapse. Times are for one placement, or one removal with all that falls.
#include "bench/suites/fair_search.hpp"
#include "bench/suites/grid_workload.hpp"
#include "bench/suites/heap.hpp"

namespace stockade {
namespace {

void grid_place(benchmark::State& state) {
    const GridWorkload workload(state);
    while (state.KeepRunningBatch(std::ssize(workload.tiles))) benchmark::DoNotOptimize(workload.filled_grid().hash());

    // The removals count too, because they grow the working space.
    const double before = heap_bytes_in_use();
    Grid grid = workload.filled_grid();
    for (const Label label : workload.removals) grid.remove(label);
    state.counters["tiles"] = static_cast<double>(workload.tiles.size());
    state.counters["bytes_per_tile"] = (heap_bytes_in_use() - before) / state.counters["tiles"];
}

void grid_remove(benchmark::State& state) {
    const GridWorkload workload(state);
    while (state.KeepRunningBatch(std::ssize(workload.removals))) {
        state.PauseTiming();
        Grid grid = workload.filled_grid();
        state.ResumeTiming();
        for (const Label label : workload.removals) grid.remove(label);
        STOCKADE_ASSERT(grid.size() == 0);
    }
}

void grid_remove_by_fair_search(benchmark::State& state) {
    const GridWorkload workload(state);
    const FairSearch filled(workload.filled_grid());
    while (state.KeepRunningBatch(std::ssize(workload.removals))) {
        state.PauseTiming();
        FairSearch search = filled;
        state.ResumeTiming();
        std::size_t gone = 0;
        for (const Label label : workload.removals) gone += search.remove(label);
        STOCKADE_ASSERT(gone == workload.tiles.size());
    }
}

void block_and_tower(benchmark::internal::Benchmark* benchmark) {
    benchmark->Apply(block_of_49152_tiles)->Args({4, 256});
}

BENCHMARK(grid_place)->Apply(growing_blocks);
BENCHMARK(grid_remove)->Apply(block_and_tower)->Apply(growing_blocks);
BENCHMARK(grid_remove_by_fair_search)->Apply(block_and_tower);

}  // namespace
}  // namespace stockade
