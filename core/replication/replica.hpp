// What the server tells its clients.
#pragma once

#include <cstdint>

#include "core/construction/structure.hpp"
#include "core/content.hpp"
#include "core/grid/grid.hpp"

namespace stockade {

/// All that a client learns about what stands under one label. There is no room in it for a lock's code.
struct Replica {
    enum class Kind : std::uint8_t { nothing, structure, tile };
    Kind kind = Kind::nothing;

    TypeIndex type{};
    SyncWords sync;
    bool has_base = false;
    GateState gate = GateState::none;
    bool open = false;
    PartIndex shelter = PartIndex::none;
    std::int32_t last_part_id = 0;
    Interaction last_interaction = Interaction::none;

    TileTypeIndex tile_type{};
    Cell cell;
    Rotation rotation{};

    bool operator==(const Replica&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & kind;
        if (kind == Kind::structure) {
            archive & type & sync & has_base & gate & open & shelter & last_part_id & last_interaction;
        }
        if (kind == Kind::tile) archive & tile_type & cell & rotation;
    }
};

Replica replica_of(const Structure& structure, Milliseconds now);
Replica replica_of(const Tile& tile);

struct Update {
    Label label{};
    std::uint64_t sequence = 0;  ///< from 1; of two updates to one label, the higher counts
    Replica replica;
    Hash hash = 0;  ///< of the three above

    Hash hash_from_scratch(const Content& content) const;
    /// For one that was loaded: throws Malformed unless the content can show it, and sets `hash`.
    void revive(const Content& content);

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & label & sequence & replica;
    }
};

}  // namespace stockade
