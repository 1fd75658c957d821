#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/hash.hpp"

namespace stockade {

/// Something that a step brought about, or came near to. A guided search keeps the game that did best at each.
struct Signal {
    enum class Kind : std::uint8_t { state, part, branch, method };

    Kind kind = Kind::state;
    Hash feature = 0;          ///< names it, alike in every game and on every machine
    float distance = 0;        ///< 0 if it came about, and otherwise at least 1
    bool is_doubtful = false;  ///< the game rests on a guess by then, so what fails there could not be judged
    /// The two sides of a comparison. One of them may have come from a step, which could give the other.
    std::optional<std::pair<std::int32_t, std::int32_t>> compared;
};

}  // namespace stockade
