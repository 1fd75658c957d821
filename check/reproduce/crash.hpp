// A logged script error, laid over the scripts that were given.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engines/dayz/logged_places.hpp"
#include "properties/finding.hpp"
#include "replay/admin_log/script_log.hpp"

namespace stockade {

class Crash {
public:
    struct Frame {
        admin_log::LoggedFrame logged;
        dayz::LoggedPlace place;

        bool is_in_a_mod() const { return place.script != nullptr && place.script->is_in_a_mod(); }
        SourceLocation where() const { return {place.script->file, logged.line}; }
    };

    /// The error has a stack, and the game must outlive this.
    Crash(const admin_log::ScriptError& error, const enforce::Game& game);

    /// Innermost first.
    const std::vector<Frame>& frames() const { return frames_; }
    /// Whether a judged script has a frame, and the failure is in a script that was given.
    bool lies_in_the_mods() const;
    /// Why its lines cannot be those of this version of the mod; empty if they can.
    std::string misfit() const;

    /// Whether the finding is this very failure: of its kind, at its line, and under the same line of a mod's if it is
    /// in the game's code.
    bool is(const Finding& finding) const;
    /// Whether it also came through each line of the mods' that the log gives.
    bool came_the_same_way(const Finding& finding) const;

private:
    std::string message_;
    std::vector<Frame> frames_;
};

}  // namespace stockade
