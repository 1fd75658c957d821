// A mod's scripts can replace any rule that we model. A finding that rests on a replaced rule is only a suspicion.
#pragma once

#include <cstdint>
#include <string_view>

#include "formats/mod/mod_facts.hpp"
#include "properties/finding.hpp"

namespace stockade::lints {

/// A set of the game's rules.
enum Rules : std::uint8_t {
    no_rules = 0,
    cascade_rules = 1 << 0,
    zone_rules = 1 << 1,
    requirement_rules = 1 << 2,
    conflict_rules = 1 << 3,
    material_rules = 1 << 4,
    tool_rules = 1 << 5,
    sync_rules = 1 << 6,
    collision_rules = 1 << 7,
    building_rules = requirement_rules | conflict_rules | material_rules,
};

/// The rules that decide whether the invariant of that name holds.
unsigned rules_behind(std::string_view invariant);

/// "the override of METHOD at FILE:LINE", if a script overrides any of `rules` for the type; otherwise empty.
std::string override_among(unsigned rules, const TypeFacts& type, const ModFacts& mods);

/// If a script overrides any of `rules` for the type, names the override, and makes an error a warning.
void heed_overrides(Finding& finding, unsigned rules, const TypeFacts& type, const ModFacts& mods);

}  // namespace stockade::lints
