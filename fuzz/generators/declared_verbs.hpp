#pragma once

#include <span>
#include <string>

#include "core/action.hpp"
#include "properties/game_design.hpp"
#include "properties/random.hpp"

namespace stockade {

/// What a declared verb's words are chosen from.
struct VerbSubjects {
    Label first{};                       ///< for its first label
    std::span<const Label> others;       ///< for any later one
    std::span<const std::string> types;  ///< not empty
    Cell near;
};

Action declared_action(const DeclaredVerb& verb, const VerbSubjects& subjects, Random& random);

}  // namespace stockade
