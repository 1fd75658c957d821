// Shapes of a given number of tiles, in an order in which they can be built. In a world that is too small for one, it
// has fewer.
#pragma once

#include <cstddef>
#include <vector>

#include "properties/game_design.hpp"

namespace stockade::gate {

/// A square on the ground, or in a 2-D game a line.
std::vector<Cell> floor_cells(const GameDesign& design, std::size_t tiles);
/// A column.
std::vector<Cell> tower_cells(const GameDesign& design, std::size_t tiles);
/// A pier, a floor one level up, and last a second pier under its far end.
std::vector<Cell> bridge_cells(const GameDesign& design, std::size_t tiles);
/// A pier, and the edge of a square one level up.
std::vector<Cell> ring_cells(const GameDesign& design, std::size_t tiles);

}  // namespace stockade::gate
