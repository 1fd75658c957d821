// A placement through the installed headers, against the same in the core.
#include <string>
#include <vector>

#include <stockade/world.hpp>

#include "bench/suites/grid_workload.hpp"
#include "core/world.hpp"

namespace stockade {
namespace {

void place_in_core(benchmark::State& state) {
    const GridWorkload workload(state);
    const WorldSetup setup = builtin_tiles_alone();
    while (state.KeepRunningBatch(std::ssize(workload.tiles))) {
        World world(setup);
        for (const Tile& tile : workload.tiles) STOCKADE_ASSERT(world.apply(placing(tile)) == Verdict::accepted);
    }
}

void place_as_host(benchmark::State& state) {
    const std::vector<TileSpec> types = builtin_tiles();
    const GridWorkload workload(state);
    std::vector<api::Tile> tiles;
    tiles.reserve(workload.tiles.size());
    for (const Tile& tile : workload.tiles) {
        tiles.push_back({"t" + std::to_string(tiles.size()), types[index_of(tile.type)].name, tile.cell.x, tile.cell.y,
                         tile.cell.z, degrees_of(tile.rotation)});
    }
    const api::Content content;
    while (state.KeepRunningBatch(std::ssize(tiles))) {
        api::World world(content);
        for (const api::Tile& tile : tiles) STOCKADE_ASSERT(world.place(tile).accepted());
    }
}

BENCHMARK(place_in_core)->Apply(block_of_49152_tiles)->Args({145, 16});
BENCHMARK(place_as_host)->Apply(block_of_49152_tiles)->Args({145, 16});

}  // namespace
}  // namespace stockade
