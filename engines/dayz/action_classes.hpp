// Which of the scripts' action classes stands for which verb. Mods often replace the game's with their own, so the
// name of a class, or of its nearest ancestor that has a telling one, decides.
#pragma once

#include <vector>

#include "core/action.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

/// `Verb::use` plays a mod's actions that inherit from none of the game's verbs, and raises or lowers a flag. The rest
/// of the game's, such as eating or dropping an item, stand for no verb.
bool stands_for(const Type& action, Verb verb);

bool is_declared_by_a_mod(const Type& type);
/// Whether a mod's class has conditions that only a client compiles.
bool has_client_side(const Type& action);

/// The words that the action's scripts could be comparing the aimed-at part of a model with.
std::vector<Name> components_named_by(const Type& action, enforce::Program& program);

}  // namespace stockade::dayz
