#pragma once

#include <vector>

#include "core/content_spec.hpp"

namespace stockade {

/// Wall, Floor and Ramp, in that order.
std::vector<TileSpec> builtin_tiles();

}  // namespace stockade
