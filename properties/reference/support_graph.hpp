// Tiles as an explicit graph in Boost.Graph, with the two usual ways of finding what falls.
//
// It is the oracle for Grid's collapse, and the baseline for its speed.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "properties/reference/plain_grid.hpp"

namespace stockade {

class SupportGraph {
public:
    SupportGraph();
    ~SupportGraph();

    /// Joins the tile to all that stand and share two points with it. Tiles are numbered from 0.
    std::size_t add(const PlainTile& tile, bool grounded);
    bool stands(std::size_t tile) const;
    /// Removes a tile, and lets nothing fall.
    void take_down(std::size_t tile);

    // Each removes a standing tile, and returns it and then those that fell.

    /// Searches the whole graph from the ground.
    std::vector<std::size_t> remove_and_recompute(std::size_t tile);
    /// Searches breadth first from each former neighbour, and stops at the first grounded tile.
    std::vector<std::size_t> remove_and_search_from_neighbours(std::size_t tile);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace stockade
