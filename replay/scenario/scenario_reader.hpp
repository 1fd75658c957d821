#pragma once

#include <memory>

#include "replay/log.hpp"

namespace stockade {

/// Reads the directives and loads their content; that of `overrides` comes after it.
std::unique_ptr<LogReader> open_scenario(InputFile file, const LogOverrides& overrides);

}  // namespace stockade
