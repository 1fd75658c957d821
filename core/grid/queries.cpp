// What a host asks of the grid between actions. Each costs only the cells around one tile.
#include <algorithm>

#include "core/grid/grid.hpp"
#include "core/grid/terrain.hpp"

namespace stockade {

Verdict Grid::judge_place(TileTypeIndex type, Cell cell, Rotation rotation) const {
    const Tile tile{{}, type, cell, rotation};
    require_in_range(tile);
    const Verdict alone = judge_alone(tile);
    const bool is_held =
        alone == Verdict::unsupported && find_connected(tile, [](TileSlot) { return true; }) != no_tile_slot;
    return is_held ? Verdict::accepted : alone;
}

std::vector<Tile> Grid::neighbours_of(const Tile& tile) const {
    std::vector<Tile> neighbours;
    find_connected(tile, [&](TileSlot slot) {
        if (tiles_[slot].label != tile.label) neighbours.push_back(tiles_[slot]);
        return false;
    });
    std::ranges::sort(neighbours, {}, &Tile::label);
    return neighbours;
}

bool Grid::is_grounded(const Tile& tile) const {
    return footing_of(*terrain_, tile.cell, shape_of(tile).points) == Footing::grounded;
}

}  // namespace stockade
