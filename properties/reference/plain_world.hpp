// The reference model: the rules written out in the obvious way, with names for keys. It is the slow twin of World.
//
// It knows which clients are connected, but nothing of packets.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "properties/reference/plain_effects.hpp"
#include "properties/reference/plain_grid.hpp"

namespace stockade {

struct PlainPlayer {
    Pose pose;
    std::string tool;  ///< the one that wears; any other is fresh
    Health tool_health = 0;
    std::string box_label;  ///< with `box_part`, the collision box that the player stands in
    std::string box_part;
    std::optional<PlainAction> work;
    Milliseconds work_ends_at = 0;

    bool operator==(const PlainPlayer&) const = default;
};

/// What a save is made from.
struct PlainScene {
    Milliseconds now = 0;
    std::map<std::string, PlainStructure> structures;
    PlainGround ground;
    PlainGrid grid;
};

class PlainWorld {
public:
    explicit PlainWorld(WorldSetup setup);

    /// A fault of the network is accepted for any client that is connected.
    Verdict apply(const PlainAction& action);

    const WorldSetup& setup() const { return setup_; }

    PlainScene scene;
    PlainScene last_save;
    std::map<std::size_t, PlainPlayer> players;  ///< anyone else is as a PlainPlayer starts
    std::set<std::size_t> clients;
    std::vector<PlainEvent> events;  ///< of the last action

private:
    Verdict place(const PlainAction& action);
    Verdict act_on_structure(const PlainAction& action);
    Verdict judge(const PlainAction& action);
    void perform(const PlainAction& action);
    Verdict direct_player(const PlainAction& action);
    void wait(Milliseconds duration);
    void load();
    const ToolSpec* tool_called(const std::string& name) const;

    WorldSetup setup_;
};

/// What is left of a scene once it has been saved and loaded.
PlainScene after_saving(const PlainScene& scene);

}  // namespace stockade
