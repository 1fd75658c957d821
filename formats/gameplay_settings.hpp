#pragma once

#include <string>

#include "core/rules.hpp"

namespace stockade {

/// Sets the switches that the bytes of a server's `cfgGameplay.json` give, and leaves the others. Throws InputError.
void read_gameplay_settings(std::string bytes, const std::string& file, Settings& settings);

}  // namespace stockade
