// The grid rules, point by point: the slow twin of Grid, sharing none of its masks, tables of cells or routes.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/content_spec.hpp"
#include "core/grid/heightmap.hpp"
#include "core/verdict.hpp"

namespace stockade {

/// A place in the world, in studs.
using PlainPoint = std::array<std::int64_t, 3>;

struct PlainTile {
    std::string type;  ///< as its TileSpec spells it
    Cell cell;
    Rotation rotation{};
    Health health = 0;
    std::set<PlainPoint> points;    ///< where it connects
    std::set<PlainPoint> occupied;  ///< the centre of each of its faces and octants

    bool operator==(const PlainTile&) const = default;
};

PlainTile plain_tile(const TileSpec& type, Cell cell, Rotation rotation);
bool overlap(const PlainTile& one, const PlainTile& other);
bool connected(const PlainTile& one, const PlainTile& other);

/// In studs; nothing off the map. A null or empty terrain is flat.
std::optional<double> terrain_height(const Heightmap* terrain, const PlainPoint& point);

class PlainGrid {
public:
    /// A null or empty terrain is flat.
    PlainGrid(std::vector<TileSpec> types, std::shared_ptr<const Heightmap> terrain);

    /// `type` is one of the types, in any letter case.
    Verdict place(const std::string& label, const std::string& type, Cell cell, Rotation rotation);
    Verdict hit(const std::string& label, Health thousandths);
    Verdict remove(const std::string& label);

    /// Takes them as they are, to start from the middle of a game.
    void restore(std::map<std::string, PlainTile> tiles) { tiles_ = std::move(tiles); }

    const std::map<std::string, PlainTile>& tiles() const { return tiles_; }
    bool grounded(const PlainTile& tile) const;

private:
    std::vector<TileSpec> types_;
    std::shared_ptr<const Heightmap> terrain_;
    std::map<std::string, PlainTile> tiles_;
};

}  // namespace stockade
