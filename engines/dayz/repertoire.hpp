// What the judged mods bring to play with, found from their scripts and configs. It is all names, so that every
// server may share it.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/content_spec.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

class Server;

struct Repertoire {
    using Classes = std::vector<std::string>;

    /// A class that offers an action; the empty name stands for the player.
    struct Offerer {
        std::string name;
        bool is_held = false;  ///< and not aimed at
    };

    struct Use {
        std::string action;
        std::vector<Offerer> offerers;
        Classes hints;  ///< of the things that its scripts mention, which are its likely targets and tools
        bool has_target = true;
    };

    struct Recipe {
        std::string name;
        std::array<Classes, 2> ingredients;
    };

    struct Habits {
        bool can_be_deployed = false;
        std::vector<std::string> questions;  ///< the game's, which a judged script answers and which take no arguments
        std::vector<std::string> first_events;   ///< that it handles, and that only some ways of making it send
        std::vector<std::string> stock_actions;  ///< that it offers, and that stand for no verb
    };

    Classes items;  ///< one of each script class, and then the rest
    std::size_t distinct_items = 0;
    std::string container;  ///< a plain one of the game's; may be empty
    std::vector<Use> uses;
    std::vector<Recipe> recipes;
    std::map<std::string, Habits, std::less<>> habits;  ///< by script class
    std::map<std::string, Classes, std::less<>>
        fillers;                        ///< by slot: those of `items` that fit it, or the game's if a script names it
    std::vector<std::size_t> favoured;  ///< subjects, of which the items come first, and then the uses and the recipes

    std::size_t subjects() const { return distinct_items + uses.size() + recipes.size(); }
    std::size_t subjects_per_game() const { return std::min<std::size_t>(1 + subjects() / 8, 8); }
    /// How many games it takes to meet each subject.
    std::size_t games() const { return (subjects() + subjects_per_game() - 1) / subjects_per_game(); }
};

/// Makes one of each class to see what it offers. The server must have just been reset, and needs it again afterwards.
Repertoire survey(Server& server, const ContentSpec& content);

/// Those that are of one of these script classes, unless most are.
std::vector<std::size_t> subjects_of(const Repertoire& repertoire, StandIn& world,
                                     std::span<const std::string> classes);

}  // namespace stockade::dayz
