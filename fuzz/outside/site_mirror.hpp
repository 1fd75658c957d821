#pragma once

#include "core/world.hpp"
#include "properties/black_box/playthrough.hpp"

namespace stockade {

/// Makes `mirror` the structure that an engine lists under `label`, so that moves can be planned on it however far a
/// mod's rules have led it from the core's. What no listing tells, such as a lock's code, comes from `shadow`. False if
/// there is no such structure.
bool mirror_site(Label in_shadow, const World& shadow, Label label, const Playthrough& game, Structure& mirror);

}  // namespace stockade
