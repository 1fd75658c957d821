#pragma once

#include "formats/config/resolve.hpp"
#include "formats/mod/mod_facts.hpp"

namespace stockade {

/// The facts of a type that its config gives. If `lacks_addons`, the class may be a patch to one that we cannot see.
TypeFacts config_facts_of(const config::ResolvedType& type, bool lacks_addons);

}  // namespace stockade
