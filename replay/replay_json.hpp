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

/// Sets `violations` and `failed_expectations`, and `divergence` if there is one.
void add_failures(Json& json, const Playback& playback);

/// The object that `replay --json` prints for a finished replay.
Json to_json(const Replay& replay, std::span<const Refusal> refusals);

}  // namespace stockade
