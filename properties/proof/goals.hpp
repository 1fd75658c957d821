
// The goals that the prover is asked about: for each invariant, how a part can break it.
#pragma once

#include <array>
#include <string_view>

#include "properties/proof/goal.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade::proof {

/// The part is built, and stands or makes a shelter.
Goal part_is_built(const PartModel& model, PartIndex part);
Goal parts_stand_together(PartSet parts);
/// A raid on a site where these parts stand has such an event.
Goal raid_has_event(PartSet standing, std::function<bool(const Event&)> is_wanted);

struct ProvableInvariant {
    std::string_view name;
    /// The goal of breaking it with this part at fault, or with `PartIndex::none` the structure as a whole.
    Goal (*broken_by)(const PartModel& model, PartIndex part);
    bool needs_a_client = false;  ///< to see the break, one connects after the goal is met
};

/// The invariants that content can break.
extern const std::array<ProvableInvariant, 8> provable_invariants;

}  // namespace stockade::proof
