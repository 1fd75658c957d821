#pragma once

#include "properties/black_box/laboratory.hpp"

namespace stockade {

/// `order-independent`: tries the nearest of the pairs that the game placed or offered, both ways round on an empty
/// world.
void probe_order(EngineContext& context, const Playthrough& game, Laboratory& laboratory);

}  // namespace stockade
