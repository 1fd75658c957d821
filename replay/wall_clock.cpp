#include "replay/wall_clock.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

namespace stockade {

std::string format_time(Time time) {
    // A binary log may hold any number.
    constexpr Time end_of_9999 = 253'402'300'799;
    const std::chrono::seconds since_1970(std::clamp<Time>(time, 0, end_of_9999));
    const auto days = std::chrono::floor<std::chrono::days>(since_1970);
    const std::chrono::year_month_day date{std::chrono::sys_days(days)};
    const std::chrono::hh_mm_ss of_day(since_1970 - days);
    const std::string clock =
        fmt::format("{:02}:{:02}:{:02}", of_day.hours().count(), of_day.minutes().count(), of_day.seconds().count());
    if (static_cast<int>(date.year()) < first_dated_year) return fmt::format("day {} {}", days.count() + 1, clock);
    return fmt::format("{}-{:02}-{:02} {}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()), clock);
}

}  // namespace stockade
