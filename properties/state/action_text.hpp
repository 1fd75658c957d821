#pragma once

#include <string>

#include "core/action.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

/// The action as a line of a scenario. It is safe to print.
std::string action_text(const Action& action, const Content& content, const Labels& labels);

}  // namespace stockade
