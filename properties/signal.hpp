#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/paths.hpp"
#include "core/hash.hpp"

namespace stockade {

/// Something that a step brought about, or came near to. A guided search keeps the game that did best at each.
struct Signal {
    /// How much of the search's effort the game deserves.
    enum Worth : std::uint8_t { little = 1, some = 4, much = 8 };

    Hash feature = 0;    ///< names it, alike in every game and on every machine
    float distance = 0;  ///< 0 if it came about, and otherwise at least 1
    Worth worth = little;
    bool is_doubtful = false;  ///< the game rests on a guess by then, so what fails there could not be judged
    Hash method = 0;  ///< the `method_at` of the user's method that it is in; its feature too, if it is the entry
    /// The two sides of a comparison. One of them may have come from a step, which could give the other.
    std::optional<std::pair<std::int32_t, std::int32_t>> compared;
};

/// The folder is left out, since each machine has the code in one of its own.
inline Hash method_at(std::string_view file, std::int32_t line, std::string_view name) {
    return hash_of(hash_bytes(file_name_of(file)), line, hash_bytes(name));
}

}  // namespace stockade
