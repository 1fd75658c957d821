// How World::snapshot lays out all of a world's state.
#pragma once

#include <string>
#include <vector>

#include "core/players.hpp"
#include "core/replication/network.hpp"
#include "core/save.hpp"

namespace stockade {

/// What a save leaves out of a structure.
struct UnsavedState {
    PartSet built;
    PartSet obstructed;
    LastAction last_action;
    Milliseconds swing_ends_at = 0;
    Milliseconds deleted_at = never;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & built & obstructed & last_action & swing_ends_at & deleted_at;
    }
};

struct WorldSnapshot {
    Hash layout = 0;
    Save saved;
    std::vector<UnsavedState> unsaved;  ///< for each of `saved.structures`
    std::vector<Label> condemned;
    std::vector<Player> players;
    NetworkSnapshot network;
    std::string last_save;
    Hash last_save_hash = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & layout & saved & unsaved & condemned & players & network & last_save & last_save_hash;
    }
};

}  // namespace stockade
