// Values of a structure that two addons both set, where only the order of loading decides between them.
#pragma once

#include <functional>
#include <vector>

#include "formats/config/resolve.hpp"
#include "formats/mod/mod_facts.hpp"

namespace stockade {

/// Whether two places are in different addons of which neither requires the other.
using AreRivals = std::function<bool(const config::Place& earlier, const config::Place& later)>;

std::vector<Disagreement> disagreements_on(const config::ResolvedType& type, const AreRivals& are_rivals);

}  // namespace stockade
