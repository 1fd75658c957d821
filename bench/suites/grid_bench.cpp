// Placement and collapse. Times are for one placement, or one removal with all that falls.
#include <chrono>

#include "bench/suites/grid_workload.hpp"
#include "bench/suites/heap.hpp"
#include "properties/reference/plain_grid.hpp"
#include "properties/reference/support_graph.hpp"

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

void grid_place_plain(benchmark::State& state) {
    const GridWorkload workload(state);
    const std::vector<TileSpec> types = builtin_tiles();
    while (state.KeepRunningBatch(std::ssize(workload.tiles))) {
        PlainTiles tiles;
        PlainGrid grid(tiles, types, nullptr);
        for (const Tile& tile : workload.tiles) {
            grid.place(tile.label, types[index_of(tile.type)].name, tile.cell, tile.rotation);
        }
        STOCKADE_ASSERT(tiles.size() == workload.tiles.size());
    }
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

/// All the removals would take minutes, so it times an even sample. For the others, a Grid says what falls.
void remove_from_graph(benchmark::State& state, std::vector<std::size_t> (SupportGraph::*remove)(std::size_t)) {
    constexpr std::size_t stride = 16;
    const GridWorkload workload(state);
    const std::vector<TileSpec> types = builtin_tiles();
    while (state.KeepRunningBatch(static_cast<std::int64_t>((workload.removals.size() + stride - 1) / stride))) {
        Grid grid = workload.filled_grid();
        SupportGraph graph;
        for (const Tile& tile : workload.tiles) {
            graph.add(plain_tile(types[index_of(tile.type)], tile.cell, tile.rotation), tile.cell.y == 0);
        }
        std::chrono::duration<double> spent{};
        for (std::size_t i = 0; i < workload.removals.size(); ++i) {
            grid.remove(workload.removals[i]);
            if (i % stride != 0) {
                for (const Tile& tile : grid.removed()) graph.take_down(index_of(tile.label));
                continue;
            }
            const auto start = std::chrono::steady_clock::now();
            const std::size_t gone = (graph.*remove)(index_of(workload.removals[i])).size();
            spent += std::chrono::steady_clock::now() - start;
            STOCKADE_ASSERT(gone == grid.removed().size());
        }
        state.SetIterationTime(spent.count());
    }
}

void grid_remove_by_neighbour_search(benchmark::State& state) {
    remove_from_graph(state, &SupportGraph::remove_and_search_from_neighbours);
}

void grid_remove_by_recomputation(benchmark::State& state) {
    remove_from_graph(state, &SupportGraph::remove_and_recompute);
}

void block_and_tower(benchmark::internal::Benchmark* benchmark) {
    benchmark->Apply(block_of_49152_tiles)->Args({4, 256});
}

BENCHMARK(grid_place)->Apply(growing_blocks);
BENCHMARK(grid_place_plain)->ArgNames({"side", "height"})->Args({5, 16});
BENCHMARK(grid_remove)->Apply(block_and_tower)->Apply(growing_blocks);
BENCHMARK(grid_remove_by_neighbour_search)->Apply(block_and_tower)->UseManualTime();
BENCHMARK(grid_remove_by_recomputation)->Apply(block_and_tower)->UseManualTime();

}  // namespace
}  // namespace stockade
