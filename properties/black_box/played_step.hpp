#pragma once

#include "core/action.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade {

struct PlayedStep {
    Action action;
    Reply reply;
    ListingChange change;

    bool is_accepted() const { return reply.outcome == Outcome::accepted; }
    bool is_refused() const { return reply.outcome == Outcome::refused; }
    bool is_skipped() const { return reply.outcome == Outcome::skipped; }
};

/// Whether two `tile` actions are the same line, their labels aside.
constexpr bool is_same_tile(const Action& one, const Action& other) {
    return one.cell == other.cell && one.tile_type == other.tile_type && one.degrees() == other.degrees() &&
           one.verb == other.verb;
}

}  // namespace stockade
