// Large structure types like those of building mods: walls that are of wood or of metal, and layers of parts on them.
#pragma once

#include <string>

#include "core/content_spec.hpp"
#include "properties/random.hpp"

namespace stockade::test {

/// Every part can be built, and lists all that it rests on, so the type breaks no invariant.
StructureSpec layered_type(Random& random, const std::string& name, std::size_t part_count);

/// Takes a wall out of the list of a part that also rests on it through another, and returns that part. A raid on the
/// wall then leaves it floating under `dayz-1.29`.
const PartSpec& forget_a_requirement(Random& random, StructureSpec& type);

/// With a tool and a slot for the types.
ContentSpec pack_of(std::vector<StructureSpec> types);

}  // namespace stockade::test
