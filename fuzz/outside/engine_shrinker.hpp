#pragma once

#include <cstdint>
#include <optional>

#include "fuzz/shrinker.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {

/// A game on an engine costs a thousand times what it does on the core, so pairs of steps are tried less.
constexpr ShrinkOptions engine_shrink_options{
    .pairwise_steps_max = 14, .closes_gaps = true, .may_need_later_steps = true};

/// A shorter log with a violation of the same identity as `failure`, which the log has at this step. The result has
/// failed so on a fresh engine; there is none if the log itself does not. It makes up to four
/// passes, and each keeps what it has after a minute.
std::optional<Shrunk> shrink_on_engine(Log log, const Finding& failure, std::uint64_t step, const EngineSetup& setup);

}  // namespace stockade
