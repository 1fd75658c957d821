// State as statements in the rules' terms, for saying how two states differ.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "properties/reference/plain_world.hpp"

namespace stockade {

/// From a subject, such as `slot Material_Nails`, to what is said of it. What is absent or at rest is left out.
using Facts = std::map<std::string, std::string>;

Facts facts_of(const PlainStructure& structure);
Facts facts_of(const PlainGround& ground);
Facts facts_of(const PlainPlayer& player);
Facts facts_of(const std::vector<PlainEvent>& events);
Facts facts_of_tile(const std::string& type, Cell cell, Rotation rotation, Health health);

/// The first few subjects on which they disagree.
std::string contrast(const Facts& core, const Facts& reference);

}  // namespace stockade
