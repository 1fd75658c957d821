#pragma once

#include <cstdint>
#include <span>

#include "base/json.hpp"
#include "replay/replay.hpp"

namespace stockade {

/// A step that was refused or skipped.
struct UnacceptedStep {
    std::uint64_t step = 0;
    Outcome outcome{};
    std::string reason;
};

/// The object that `replay --json` prints for a finished replay.
Json to_json(const Replay& replay, std::span<const UnacceptedStep> unaccepted);

/// Adds `stack` and `locals` to an object, where the finding has them.
void add_script_state(Json& json, const Finding& finding);

}  // namespace stockade
