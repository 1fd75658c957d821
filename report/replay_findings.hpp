#pragma once

#include <string>

#include "replay/playback.hpp"
#include "report/report.hpp"

namespace stockade {

/// Adds each failure of a finished replay to the report, or else the log's name to those that passed.
void add_replay(Report& report, const Playback& replay, const std::string& log);
void add_unreadable_log(Report& report, const InputError& error, const std::string& log);

}  // namespace stockade
