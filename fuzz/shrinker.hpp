#pragma once

#include <optional>

#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade {

struct Shrunk {
    Log log;
    Finding finding;  ///< as the shrunk log has it
};

/// The shortest log that it can find with a violation of the same id, type and part as `failure`; nothing if `log`
/// has none. No single step of the result can go.
std::optional<Shrunk> shrink(Log log, const Finding& failure, const Invariants& invariants = standard_invariants());

}  // namespace stockade
