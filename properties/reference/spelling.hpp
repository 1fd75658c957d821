// The core's actions and state in the reference model's terms, so that the two can be compared as values.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/world.hpp"
#include "properties/reference/plain_world.hpp"

namespace stockade {

std::string spell(Label label);
PlainAction spell(const Action& action, const Content& content);
PlainStructure spell(const Structure& structure);
PlainGround spell(const Ground& ground, const Content& content);
PlainPlayer spell(const Player& player, const Content& content);
/// Only those of the kinds that the model tells.
std::vector<PlainEvent> spell(std::span<const Event> events, const Content& content);
PlainWorld spell(const World& world);

}  // namespace stockade
