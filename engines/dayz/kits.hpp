#pragma once

#include <cstddef>
#include <vector>

#include "core/content_spec.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

/// A run makes its sites without placing a kit. These are the fields of a site that a mod's kit would have set, and
/// that are therefore tainted. It finds out by placing one, and resets the world afterwards. What fails
/// meanwhile is left on the machine.
std::vector<std::size_t> fields_set_by_kit(StandIn& world, const StructureSpec& type);

}  // namespace stockade::dayz
