#pragma once

#include <cstdint>
#include <span>

#include "base/json.hpp"
#include "replay/replay.hpp"

namespace stockade {

struct Refusal {
    std::uint64_t step = 0;
    Verdict reason{};
};

/// The object that `replay --json` prints for a finished replay.
Json to_json(const Replay& replay, std::span<const Refusal> refusals);

}  // namespace stockade
