// Builds a given thing on any target, by trying what might be needed. Nothing is left to chance.
#pragma once

#include <functional>
#include <span>

#include "core/action.hpp"
#include "core/content.hpp"

namespace stockade {

/// Plays an action, and says whether it was accepted.
using TryAction = std::function<bool(const Action&)>;

/// Places a structure as label 0, and builds each of the wanted parts that can be built. Returns the others.
PartSet build_structure(const Content& content, const StructureType& type, PartSet wanted, const TryAction& try_action);

/// Puts a tile into each cell in turn, of the first type and rotation that is accepted there. Each try has the next
/// label. It gives up once most of the cells so far have stayed empty.
/// The first cell is on the ground.
void build_tiles(std::span<const TileTypeIndex> on_the_ground, std::span<const TileTypeIndex> aloft,
                 std::span<const Cell> cells, const TryAction& try_action);

}  // namespace stockade
