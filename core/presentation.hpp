// What a host shows and plays. It is worked out from the events on demand, so a campaign does not pay for it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/world.hpp"

namespace stockade {

struct Cue {
    enum class Kind : std::uint8_t {
        part_shown,   ///< subject: the part, whose animation goes to phase 0
        part_hidden,  ///< subject: the part, whose animation goes to phase 1
        collision_added,
        collision_removed,
        outline_shown,  ///< subject: `Deployed`
        outline_hidden,
        floor_shown,  ///< subject: `level_2` or `level_3` of a Watchtower
        floor_hidden,
        navmesh_updated,
        sound,      ///< subject: log, wood, stairs, metal or wire
        animation,  ///< subject: dig, interact, mine or assemble
        gate_opening,
        gate_closing,
        area_damage_started,  ///< subject: the wire's slot
        area_damage_ended,
        structure_removed,
        tile_placed,  ///< subject of these four: the tile's type
        tile_hit,     ///< it was damaged, and still stands
        tile_removed,
        tile_fell,
    };

    Kind kind{};
    Label label{};
    std::string_view subject;  ///< it lasts as long as the content

    bool operator==(const Cue&) const = default;
};

std::string_view name_of(Cue::Kind kind);

/// The cues of the world's last action, in order. After a load, they set up every structure and tile afresh.
std::vector<Cue> cues_of(const World& world);

}  // namespace stockade
