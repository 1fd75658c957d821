#pragma once

#include <vector>

#include "core/world.hpp"

namespace stockade {

/// The labels that the action just applied named or changed, in order and once each. Some may be free by now. A load
/// changes everything, and names nothing.
std::vector<Label> labels_touched_by(const Action& action, const World& world);

}  // namespace stockade
