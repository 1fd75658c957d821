
// Something that might happen to a structure, in the form that the search takes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/construction/structure.hpp"
#include "core/event.hpp"

namespace stockade::proof {

/// How many items each slot holds.
using Stock = std::map<SlotIndex, std::int64_t>;

/// One structure, with what the invariants remember of its past.
struct Position {
    Structure structure;
    int kits_yielded = 0;
    /// For each material of `Goal::audited_part`: what building took of that item, less what was refunded.
    std::vector<std::int64_t> credit;
    /// The structure's slots are as full as they can be. This is the other bound: what is left in the scope's counted
    /// slots if players bring no more than each move needs. It leaves out those that are empty.
    Stock leftovers;
};

/// One way in which a game can arrive at a goal: these parts stand, and then it takes this many more steps.
struct Approach {
    PartSet standing;
    int steps = 1;
};

struct Goal {
    /// Every game that meets the goal ends in one of these. With none, it cannot be met.
    std::vector<Approach> approaches;
    /// Asked after each step, with that step's events.
    std::function<bool(const Position&, std::span<const Event>)> is_met;

    // Moves and state that most goals do without.
    PartSet involved;  ///< parts that matter beside those of the approaches
    PartIndex audited_part = PartIndex::none;
    ZoneIndex raided_zone = ZoneIndex::none;
    bool counts_kits = false;
    bool uses_gate = false;
};

}  // namespace stockade::proof
