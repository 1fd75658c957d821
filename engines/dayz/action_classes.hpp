// What a script's action class is for. Mods often replace the game's with their own, so one that inherits from none of
// the game's is known by the methods that it calls.
#pragma once

#include <bitset>
#include <unordered_map>
#include <vector>

#include "core/action.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

class ActionClasses {
public:
    explicit ActionClasses(enforce::Program& program) : program_(program) {}

    /// `Verb::use` plays a mod's actions that inherit from none of the game's verbs, and raises or lowers a flag. The
    /// rest of the game's, such as eating or dropping an item, stand for no verb.
    bool stands_for(const Type& action, Verb verb) { return facts_of(action).verbs[index_of(verb)]; }
    /// Whether it works on a part or a slot that the player picks from a list on the screen.
    bool needs_a_choice(const Type& action);
    /// The words that its scripts could be comparing the aimed-at part of a model with.
    const std::vector<Name>& components_of(const Type& action) { return facts_of(action).components; }

private:
    struct Facts {
        std::bitset<verb_count> verbs;
        std::vector<Name> components;
    };

    const Facts& facts_of(const Type& action);

    enforce::Program& program_;
    std::unordered_map<const Type*, Facts> facts_;
};

}  // namespace stockade::dayz
