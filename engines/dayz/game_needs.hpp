// What play needs of the game's own files. Without it nothing could be built, and every mod would seem sound.
#pragma once

#include <string>

#include "core/content_spec.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

/// The first thing that is missing, as a phrase that completes "the game lacks ...". Empty if nothing is.
std::string what_the_game_lacks(StandIn& world, const ContentSpec& content);

}  // namespace stockade::dayz
