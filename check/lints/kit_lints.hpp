// What is wrong between a Roblox project's tile assets and its tile table.
#pragma once

#include <span>
#include <vector>

#include "core/content_spec.hpp"
#include "formats/roblox/kit_facts.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// `types` are all that are loaded.
std::vector<Finding> lint_kit(const Kit& kit, std::span<const TileSpec> types);

}  // namespace stockade
