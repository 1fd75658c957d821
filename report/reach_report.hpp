#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "fuzz/reach.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// Every action, refusal and branch with its count, and the parts never built.
std::string reach_table(const Reach& reach);
/// One line: how much of what is possible was reached, and what was not.
std::string reach_summary(const Reach& reach);
/// Those that an outside engine gave nothing to judge.
std::vector<std::string> invariants_not_checked(const Reach& reach);

/// A `never-reached` error for each miss.
std::vector<Finding> reach_misses(const Reach& reach);

Json to_json(const Reach& reach);

}  // namespace stockade
