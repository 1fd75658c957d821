// When a step happened, by its server's own clock.
#pragma once

#include <cstdint>
#include <string>

namespace stockade {

/// Seconds since 1970 began. A source that gives no date counts from 0, as if that were its date.
using Time = std::int64_t;
constexpr int first_dated_year = 2000;

/// "2024-03-05 18:02:11", or "day 1 18:02:11" where the source gave no date.
std::string format_time(Time time);

}  // namespace stockade
