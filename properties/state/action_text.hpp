#pragma once

#include <string>
#include <string_view>

#include "core/action.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

/// The action as a line of a scenario. It is safe to print.
std::string action_text(const Action& action, const Content& content, const Labels& labels);

/// The same in the one spelling that an outside engine is sent, with `rot=` and counts always written.
void append_request(std::string& text, const Action& action, const Content& content, std::string_view label);

}  // namespace stockade
