
// The parts, zones and moves that can matter to a goal. Whatever is left out can only get in its way, so a shortest
// game that meets the goal needs none of it.
#pragma once

#include <vector>

#include "core/action.hpp"
#include "properties/proof/goal.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade::proof {

struct Scope {
    Scope(const PartModel& model, const Goal& goal);

    PartSet parts;
    /// All on label 0. Builds come first, since they most often lead on.
    std::vector<Action> moves;
    /// The slots that players keep full. Bringing materials is no step, and having more of them bars nothing.
    std::vector<SlotIndex> stocked_slots;
    /// The slots whose exact contents decide what the audited part costs.
    std::vector<SlotIndex> counted_slots;
    /// The zones whose health does not follow from which parts stand.
    std::vector<ZoneIndex> remembered_zones;
};

}  // namespace stockade::proof
