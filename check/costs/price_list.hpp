// The costs of a type as `catalog` gives them.
#pragma once

#include <string>

#include "base/json.hpp"
#include "core/content.hpp"

namespace stockade {

/// Adds to the type's entry in the catalog's JSON.
void add_prices(Json& entry, const StructureType& type, const WorldSetup& setup);

/// Safe to print on a terminal.
std::string prices_text(const StructureType& type, const WorldSetup& setup);

}  // namespace stockade
