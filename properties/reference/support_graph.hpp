// Tiles as an explicit graph in Boost.Graph: the oracle for Grid's collapse.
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
    /// Removes a standing tile, and searches the whole graph from the ground. Returns it and then those that fell.
    std::vector<std::size_t> remove_and_recompute(std::size_t tile);

private:
    void take_down(std::size_t tile);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace stockade
