
#pragma once

#include "properties/proof/goal.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade::proof {

/// Whether an action counts towards a way's length.
constexpr bool is_a_step(Verb verb) {
    return verb != Verb::place && verb != Verb::attach && verb != Verb::detach && verb != Verb::wait;
}

/// No game from this structure takes fewer steps to come to the end of an approach. There must be at least one.
int steps_at_least(const PartModel& model, const Structure& structure, std::span<const Approach> approaches);

}  // namespace stockade::proof
