#pragma once

#include <memory>

#include "replay/log.hpp"

namespace stockade {

/// A log that was cut short ends at its last whole frame, with a warning. Damage is an InputError, raised only when
/// reading reaches it.
std::unique_ptr<LogReader> open_binary_log(InputFile file, const LogOverrides& overrides);

}  // namespace stockade
