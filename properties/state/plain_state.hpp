// The one description of a world by names. Every engine is observed in these terms, the reference model keeps its state
// in them, and differences, changes files and the embedding interface are all worded from them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/action.hpp"
#include "properties/state/plain_structure.hpp"

namespace stockade {

/// A place in the world, in studs.
using PlainPoint = std::array<std::int64_t, 3>;

struct PlainTile {
    std::string type;  ///< as its TileSpec spells it
    Cell cell;
    Rotation rotation{};
    Health health = 0;
    // These follow from the rest, and only the reference model works them out.
    std::set<PlainPoint> points;    ///< where it connects
    std::set<PlainPoint> occupied;  ///< the centre of each of its faces and octants

    bool operator==(const PlainTile& other) const {
        return type == other.type && cell == other.cell && rotation == other.rotation && health == other.health;
    }
};
using PlainTiles = std::map<Label, PlainTile>;

/// Counts by the item's name in lower case, none of them 0.
using PlainGround = std::map<std::string, std::int64_t>;

struct PlainPlayer {
    Pose pose;
    std::string tool;  ///< the one that wears; any other is fresh
    Health tool_health = 0;
    Label box_label{};  ///< with `box_part`, the collision box that the player stands in
    std::string box_part;
    std::optional<Action> work;
    Milliseconds work_ends_at = 0;

    bool operator==(const PlainPlayer&) const = default;
};

struct PlainState {
    Milliseconds now = 0;
    std::map<Label, PlainStructure> structures;
    PlainTiles tiles;
    PlainGround ground;
    std::map<std::size_t, PlainPlayer> players;  ///< anyone else is as a PlainPlayer starts
    std::set<std::size_t> clients;               ///< those that are connected

    bool operator==(const PlainState&) const = default;
};

}  // namespace stockade
