// A mod's scripts can replace any rule that we model. A claim that rests on a replaced rule is only a suspicion.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/mod/mod_facts.hpp"
#include "formats/mod/scripts.hpp"
#include "properties/finding.hpp"

namespace stockade::lints {

/// A set of the game's rules.
enum Rules : std::uint16_t {
    no_rules = 0,
    cascade_rules = 1 << 0,
    zone_rules = 1 << 1,
    requirement_rules = 1 << 2,
    conflict_rules = 1 << 3,
    material_rules = 1 << 4,
    tool_rules = 1 << 5,
    sync_rules = 1 << 6,
    collision_rules = 1 << 7,
    gate_rules = 1 << 8,
    slot_rules = 1 << 9,  ///< when a family lets players fill a slot
    refund_rules = 1 << 10,
    building_rules = requirement_rules | conflict_rules | material_rules,
    all_rules = (1 << 11) - 1,
};

/// An override that can only refuse more may mend a defect, and cannot cause one; and so on.
enum class Claim : std::uint8_t { defect, soundness };

/// The rules that decide whether the invariant of that name holds.
unsigned rules_behind(std::string_view invariant);

/// The methods of a mod that could change a claim that rests on any of `rules`, for this type.
std::vector<const ScriptMethod*> overrides_among(unsigned rules, Claim claim, const TypeFacts& type,
                                                 const ModFacts& mods);

/// "the override of METHOD at FILE:LINE" for the first of those; empty if there is none.
std::string override_among(unsigned rules, Claim claim, const TypeFacts& type, const ModFacts& mods);

/// If an override could mend the finding, names it, and makes an error a warning.
void downgrade_if_overridden(Finding& finding, unsigned rules, const TypeFacts& type, const ModFacts& mods);

/// For a broken invariant, whose rules follow from the finding. Returns whether an override could mend it.
bool downgrade_break_if_overridden(Finding& finding, const StructureSpec& spec, const TypeFacts& type,
                                   const ModFacts& mods);

}  // namespace stockade::lints
