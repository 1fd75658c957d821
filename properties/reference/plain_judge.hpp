// The refusals of the construction rules, in their order.
#pragma once

#include <set>
#include <string>

#include "core/verdict.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_structure.hpp"

namespace stockade {

/// All that a verdict depends on outside the structure.
struct PlainCircumstances {
    RuleSet rules = RuleSet::standard;
    Settings settings;
    Pose pose;
    const ToolSpec* tool = nullptr;
    bool tool_is_ruined = false;
    bool was_begun_earlier = false;
    std::set<std::string> entered;  ///< the parts in whose collision box another player stands
};

Verdict plain_judge(const PlainStructure& structure, const PlainAction& action, const PlainCircumstances& given);

}  // namespace stockade
