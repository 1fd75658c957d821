// What can be said of content without playing it.
#pragma once

#include <string>
#include <vector>

#include "check/lints/remedy.hpp"
#include "core/content.hpp"
#include "formats/load_content.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// Every lint, on the judged structures and tiles and on the terrain.
std::vector<Finding> lint_content(const LoadedContent& content, const WorldSetup& setup);

}  // namespace stockade
