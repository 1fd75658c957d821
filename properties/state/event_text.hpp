// The core's events in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/world.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

/// What the world's last action changed, a phrase for each thing. `subject` is the label that needs no mention.
/// Names are as the content and the log have them: pass them through `printable` for a terminal.
std::vector<std::string> describe_events(const World& world, const Labels& labels, std::optional<Label> subject);

}  // namespace stockade
