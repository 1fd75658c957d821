// The game's persistence. It is lossy: it holds a structure's sync words, and not its list of parts.
#pragma once

#include <cstdint>
#include <vector>

#include "core/construction/ground.hpp"
#include "core/construction/structures.hpp"
#include "core/content.hpp"
#include "core/grid/grid.hpp"

namespace stockade {

struct SavedStack {
    SlotIndex slot{};
    Stack stack;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & slot & stack.count & stack.ruined & stack.mounted & stack.code;
    }
};

struct SavedZone {
    ZoneIndex zone{};
    Health health = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & zone & health;
    }
};

struct SavedItems {
    ItemIndex item{};
    std::int64_t count = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & item & count;
    }
};

struct SavedStructure {
    Label label{};
    TypeIndex type{};
    PartIndex shelter = PartIndex::none;
    SyncWords sync;
    bool has_base = false;  ///< the game writes this and the gate state, and then works both out again on loading
    GateState gate = GateState::none;
    bool open = false;
    std::vector<SavedStack> stacks;  ///< those that are not empty
    std::vector<SavedZone> zones;    ///< those that are damaged
    Health kit_health = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & label & type & shelter & sync & has_base & gate & open & stacks & zones & kit_health;
    }
};

struct Save {
    Milliseconds clock = 0;
    std::vector<SavedStructure> structures;
    std::vector<SavedItems> ground;
    std::vector<Tile> tiles;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & clock & structures & ground & tiles;
    }
};

SavedStructure saved_form(const Structure& structure);
std::vector<SavedItems> saved_form(const Ground& ground);

/// Adds what was saved to an empty world's stores, rebuilding the parts from the words. Throws Malformed.
void load_into(const Save& save, const Content& content, Structures& structures, Ground& ground, Grid& grid);

}  // namespace stockade
