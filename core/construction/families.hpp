// What the game's scripts know by name: gate frames, the lock, and the rules of the four stock families.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/construction/structure_type.hpp"

namespace stockade {

constexpr int watchtower_floors = 3;
constexpr std::int32_t watchtower_storey_height = 2700;  // millimetres

/// The attachable slot of this name in any case, or `SlotIndex::none`.
SlotIndex slot_called(const StructureType& type, const Vocabulary& vocabulary, std::string_view name);

/// The roof that a Watchtower's floor, counted from 1, stands on. Floor 1 needs nothing.
Requirement roof_below(const StructureType& type, int floor);

/// The last step of compiling a type.
void compile_family(StructureType& type, const Vocabulary& vocabulary);

}  // namespace stockade
