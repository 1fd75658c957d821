// The grid's workload: fill a block of cells with a floor and two walls each, then remove the tiles in random order.
#pragma once

#include <algorithm>
#include <memory>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include "base/assert.hpp"
#include "core/action.hpp"
#include "core/content.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "core/grid/grid.hpp"

namespace stockade {

struct GridWorkload {
    /// The benchmark's two arguments are the block's side and its height, in cells.
    explicit GridWorkload(const benchmark::State& state) {
        const auto side = static_cast<std::int32_t>(state.range(0));
        for (std::int32_t i = 0; i < side * state.range(1) * side; ++i) {
            const Cell cell{i % side, i / (side * side), i / side % side};
            add(wall, cell, Rotation::by_0);
            add(wall, cell, Rotation::by_90);
            add(floor, cell, Rotation::by_0);
        }
        std::vector<Tile> shuffled = tiles;
        std::ranges::shuffle(shuffled, std::mt19937(1));
        Grid grid = filled_grid();
        for (const Tile& tile : shuffled) {
            if (grid.remove(tile.label) == Verdict::accepted) removals.push_back(tile.label);
        }
    }

    Grid filled_grid() const {
        Grid grid = empty_grid_;
        for (const Tile& tile : tiles) grid.place(tile.label, tile.type, tile.cell, tile.rotation);
        STOCKADE_ASSERT(grid.size() == tiles.size());
        return grid;
    }

    std::vector<Tile> tiles;      ///< in order of placement, labelled from 0
    std::vector<Label> removals;  ///< without the tiles that fall before their turn

private:
    static constexpr TileTypeIndex wall{0};
    static constexpr TileTypeIndex floor{1};

    void add(TileTypeIndex type, Cell cell, Rotation rotation) {
        tiles.push_back({id_at<Label>(tiles.size()), type, cell, rotation});
    }

    Grid empty_grid_{builtin_tiles(), nullptr};
};

inline WorldSetup builtin_tiles_alone() {
    return {.content = std::make_shared<const Content>(ContentSpec{.tiles = builtin_tiles()})};
}

inline Action placing(const Tile& tile) {
    return {
        .verb = Verb::tile, .label = tile.label, .tile_type = tile.type, .rotation = tile.rotation, .cell = tile.cell};
}

inline void block_of_49152_tiles(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"side", "height"})->Args({32, 16});
}

/// About 1,000, 10,000, 100,000 and 1,000,000 tiles.
inline void growing_blocks(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"side", "height"})->Args({5, 16})->Args({15, 16})->Args({46, 16})->Args({145, 16});
}

}  // namespace stockade
