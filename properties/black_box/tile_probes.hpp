// The invariants of tiles, which ask the engine itself what its rules are.
#pragma once

#include "properties/black_box/playthrough.hpp"

namespace stockade {

/// `no-overlap`, `collapse-minimal`, `nothing-floats` and `history-independent`, on a game that has settled. It leaves
/// the engine in another world. Throws EngineFailure.
void probe_tiles(EngineContext& context, const Playthrough& game);

}  // namespace stockade
