// The reference model: the rules written out in the obvious way, with names for keys. It is the slow twin of World.
#pragma once

#include <memory>

#include "core/world.hpp"
#include "properties/engine.hpp"

namespace stockade {

/// The model, starting where this world stands. It knows which clients are connected, but nothing of packets: every
/// client sees the server's state, and a fault of the network is accepted for any client that is connected.
std::unique_ptr<Engine> reference_engine(const World& start);

}  // namespace stockade
