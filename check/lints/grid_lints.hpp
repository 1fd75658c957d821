// What is wrong with a tile type or a heightmap, before any tile is placed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/content_spec.hpp"
#include "core/grid/heightmap.hpp"
#include "properties/finding.hpp"

namespace stockade {

std::vector<Finding> lint_tile(const TileSpec& type);

/// Whether it can connect to another of its own type, or to one of `others`.
std::vector<Finding> lint_connections(const TileSpec& type, std::span<const TileSpec> others);

/// Flat terrain has no findings.
std::vector<Finding> lint_terrain(const Heightmap& terrain, const std::string& file);

}  // namespace stockade
