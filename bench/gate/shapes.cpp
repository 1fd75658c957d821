#include "bench/gate/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"

namespace stockade::gate {
namespace {

/// `cells` start at (0, 0, 0), and are moved to the corner of the game's bounds.
std::vector<Cell> within_bounds(const GameDesign& design, std::vector<Cell> cells) {
    for (std::size_t axis = 0; axis < cell_axes.size(); ++axis) {
        for (Cell& cell : cells) cell.*cell_axes[axis] += design.bounds[axis].value_or(Bounds()).least;
    }
    std::erase_if(cells, [&](Cell cell) { return !design.is_in_bounds(cell); });
    return cells;
}

/// Row by row, at this height.
std::vector<Cell> slab(const GameDesign& design, std::size_t tiles, std::int32_t height) {
    STOCKADE_ASSERT(tiles > 0);
    const auto count = static_cast<std::int32_t>(tiles);
    auto rows = static_cast<std::int32_t>(std::sqrt(count));
    if (const std::optional<Bounds>& depth = design.bounds[2]) rows = std::min(rows, depth->most - depth->least + 1);
    const std::int32_t width = (count + rows - 1) / rows;
    std::vector<Cell> cells;
    cells.reserve(tiles);
    for (std::int32_t at = 0; at < count; ++at) cells.push_back({at % width, height, at / width});
    return cells;
}

}  // namespace

std::vector<Cell> floor_cells(const GameDesign& design, std::size_t tiles) {
    return within_bounds(design, slab(design, tiles, 0));
}

std::vector<Cell> tower_cells(const GameDesign& design, std::size_t tiles) {
    std::vector<Cell> cells(tiles);
    for (std::size_t at = 0; at < tiles; ++at) cells[at].y = static_cast<std::int32_t>(at);
    return within_bounds(design, std::move(cells));
}

std::vector<Cell> bridge_cells(const GameDesign& design, std::size_t tiles) {
    STOCKADE_ASSERT(tiles > 2);
    std::vector<Cell> cells = slab(design, tiles - 2, 1);
    cells.push_back({cells.back().x, 0, cells.back().z});
    cells.insert(cells.begin(), Cell());
    return within_bounds(design, std::move(cells));
}

std::vector<Cell> ring_cells(const GameDesign& design, std::size_t tiles) {
    const auto side = static_cast<std::int32_t>(tiles / 4);
    std::vector<Cell> cells = {Cell()};
    for (std::int32_t at = 0; at < side; ++at) cells.push_back({at, 1, 0});
    for (std::int32_t at = 0; at < side; ++at) cells.push_back({side, 1, at});
    for (std::int32_t at = side; at > 0; --at) cells.push_back({at, 1, side});
    for (std::int32_t at = side; at > 0; --at) cells.push_back({0, 1, at});
    return within_bounds(design, std::move(cells));
}

}  // namespace stockade::gate
