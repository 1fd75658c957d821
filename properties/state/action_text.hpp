#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/action.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

/// The action as a line of a scenario. It is safe to print. A path is relative to `folder`, by default the working one.
std::string action_text(const Action& action, const Content& content, const Labels& labels,
                        const std::filesystem::path& folder = {});

using NameOfLabel = std::function<std::string(Label)>;

/// Appends the action in the one spelling that an outside engine is sent, with `rot=` and counts always written.
void append_request(std::string& text, const Action& action, const Content& content, const NameOfLabel& name_of_label);

/// "build", "do upgrade" or "deploy": what kind of action it is.
std::string verb_text(const Action& action);

}  // namespace stockade
