#pragma once

#include <string>

#include "replay/replay.hpp"
#include "report/report.hpp"

namespace stockade {

/// Adds each failure and gap of a finished replay to the report, or else the log's name to those that passed.
void add_replay(Report& report, const Replay& replay, const std::string& log);
void add_unreadable_log(Report& report, const InputError& error, const std::string& log);

}  // namespace stockade
