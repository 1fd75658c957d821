// What accepted actions do to a structure.
#pragma once

#include <vector>

#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

struct PlainSurroundings {
    RuleSet rules;
    Settings settings;
    Milliseconds now;
    PlainGround& ground;
    std::vector<PlainEvent>& events;
};

/// After `fold` the caller takes the structure away.
void plain_perform(PlainStructure& structure, const PlainAction& action, const PlainSurroundings& around);

}  // namespace stockade
