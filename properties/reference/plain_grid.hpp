// The grid rules, point by point: the slow twin of Grid, sharing none of its masks, tables of cells or routes.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/content_spec.hpp"
#include "core/grid/heightmap.hpp"
#include "core/verdict.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// With its points.
PlainTile plain_tile(const TileSpec& type, Cell cell, Rotation rotation);
bool overlap(const PlainTile& one, const PlainTile& other);
bool connected(const PlainTile& one, const PlainTile& other);

/// In studs; nothing off the map. A null or empty terrain is flat.
std::optional<double> terrain_height(const Heightmap* terrain, const PlainPoint& point);

/// Applies the rules to tiles that the caller keeps.
class PlainGrid {
public:
    /// A null or empty terrain is flat.
    PlainGrid(PlainTiles& tiles, std::span<const TileSpec> types, const Heightmap* terrain)
        : tiles_(tiles), types_(types), terrain_(terrain) {}

    /// `type` is one of the types, in any letter case.
    Verdict place(Label label, const std::string& type, Cell cell, Rotation rotation);
    Verdict hit(Label label, Health thousandths);
    Verdict remove(Label label);

private:
    bool grounded(const PlainTile& tile) const;

    PlainTiles& tiles_;
    std::span<const TileSpec> types_;
    const Heightmap* terrain_;
};

}  // namespace stockade
