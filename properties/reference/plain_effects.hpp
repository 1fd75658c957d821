// What accepted actions do to a structure.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "properties/reference/plain_action.hpp"
#include "properties/reference/plain_structure.hpp"

namespace stockade {

/// Counts by the item's name in lower case, none of them 0.
using PlainGround = std::map<std::string, std::int64_t>;

struct PlainSurroundings {
    RuleSet rules;
    Milliseconds now;
    PlainGround& ground;
    std::vector<PlainEvent>& events;
};

/// After `fold` the caller takes the structure away.
void plain_perform(PlainStructure& structure, const PlainAction& action, const PlainSurroundings& around);

}  // namespace stockade
