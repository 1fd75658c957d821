// What a structure costs to build and to raid.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "properties/proof/prover.hpp"

namespace stockade {

using Materials = std::map<std::string, std::int64_t>;  ///< by item

/// What players bring to build these parts. An entry that takes the whole stack counts as 1, and a locked stack
/// serves every part that locks it.
Materials materials_for(const proof::PartModel& model, PartSet parts);

/// Sets of parts to which nothing more can be added, with the fewest items and with the most.
struct CompleteBuilds {
    PartSet cheapest;
    PartSet dearest;
};

/// Nothing if there are too many alternatives to go through.
std::optional<CompleteBuilds> complete_builds(proof::Prover& prover);

struct Raid {
    Health damage = 0;
    std::vector<ZoneIndex> zones;  ///< to ruin, in order
};

/// The least damage that brings a part down, on a structure of that part and all that it needs. Nothing if no raid can.
std::optional<Raid> cheapest_raid(const proof::PartModel& model, PartIndex part);

}  // namespace stockade
