#pragma once

#include <string>
#include <vector>

#include "core/action.hpp"
#include "core/archive.hpp"

namespace stockade {

/// The actions that were archived one after another. Any bytes will do: it ends where they stop making sense, and what
/// this content cannot play is left out.
inline std::vector<Action> archived_actions(const std::string& bytes, const Content& content) {
    std::vector<Action> actions;
    for (InputArchive archive(bytes); !archive.at_end();) {
        Action action;
        try {
            action.serialize(archive, 0);
        } catch (const Malformed&) {
            break;
        }
        if (flaw_of(action, content) == nullptr) actions.push_back(action);
    }
    return actions;
}

}  // namespace stockade
