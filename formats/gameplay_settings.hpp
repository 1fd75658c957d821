#pragma once

#include <string>
#include <vector>

#include "base/input_error.hpp"
#include "core/rules.hpp"

namespace stockade {

/// Sets the switches that the bytes of a server's `cfgGameplay.json` give, and leaves the others. Returns a warning for
/// each switch that stands where the game does not look for it. Throws InputError.
std::vector<Diagnostic> read_gameplay_settings(std::string bytes, const std::string& file, Settings& settings);

}  // namespace stockade
