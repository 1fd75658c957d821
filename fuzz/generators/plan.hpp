#pragma once

#include <cstdint>
#include <vector>

#include "core/action.hpp"
#include "properties/random.hpp"

namespace stockade {

/// The actions of one move, and the habits of the run's players.
struct Plan {
    Action& add(Verb verb, Label label = {}) {
        Action& action = actions.emplace_back();
        action.verb = verb;
        action.label = label;
        return action;
    }

    /// Whether to skip a precaution, and so try an illegal move.
    bool is_careless() { return random.percent(careless_percent); }
    PlayerIndex any_player() { return id_at<PlayerIndex>(players == 1 ? 0 : random.below(players)); }

    Random random;
    std::vector<Action> actions;
    std::uint32_t players = 1;
    std::uint32_t careless_percent = 0;
    std::uint32_t begun_percent = 0;
};

}  // namespace stockade
