#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/ids.hpp"

namespace stockade {

/// What a generated game asks of a target that has verbs of its own. The answer must follow from this and from the
/// game so far, and asking must change nothing.
struct OwnMoveRequest {
    std::uint64_t random = 0;
    std::size_t subject = 0;  ///< decides which of the target's own things this game is mostly about; it wraps around
    std::size_t moves_made = 0;
    Label first_free_label{};
    std::optional<Label> focus;  ///< the thing with which the game has just done something new
    bool wants_a_tour = false;   ///< of all that can be tried with that thing
    bool is_on_a_site = false;   ///< the game's other moves build structures
};

}  // namespace stockade
