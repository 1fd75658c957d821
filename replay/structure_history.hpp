#pragma once

#include <string_view>

#include "replay/log.hpp"

namespace stockade {

/// The steps of a log that are about the structure of this name, and those that are about everything, such as waits
/// and restarts. Only what is kept costs memory. Throws InputError if there is no such structure.
Log history_of(LogReader& reader, std::string_view name);

}  // namespace stockade
