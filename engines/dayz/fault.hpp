// Something that went wrong in play, on whichever machine, before anyone has said whose fault it is.
#pragma once

#include <span>
#include <string>

#include "engines/dayz/script_types.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

struct Fault {
    Finding finding;
    std::string guess;              ///< what it may come from, if it rests on something that we made up
    bool involves_a_mod = true;     ///< a mod's function is on its stack, or it has no stack
    bool may_be_the_games = false;  ///< the same steps might show it without mods
    bool ends_the_game = false;     ///< a real server would hang or die

    /// Whether both are one thing at one place, even on two servers.
    bool is_like(const Fault& other) const {
        return finding.rule == other.finding.rule && finding.where == other.finding.where &&
               finding.subject.name == other.finding.subject.name &&
               finding.subject.cause == other.finding.subject.cause && ends_the_game == other.ends_the_game;
    }
};

/// Its subject is the function that failed, with no type yet.
Fault fault_of(const Failure& failure, const Machine& machine, bool is_on_a_client);

bool has_alike(std::span<const Fault> faults, const Fault& wanted);

SourceLocation place_of(const Frame& frame);
inline SourceLocation place_of(const enforce::Origin& declaration) {
    return {declaration.script->file, declaration.node->line};
}

}  // namespace stockade::dayz
