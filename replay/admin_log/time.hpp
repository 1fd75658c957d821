// The server's wall clock. Admin logs name no time zone, so none is applied.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stockade::admin_log {

/// Seconds since 1970 began. Lines before any header count from 0, as if that were their date.
using Time = std::int64_t;
constexpr Time minute = 60;
constexpr Time hour = 60 * minute;
constexpr Time day = 24 * hour;

/// Takes "2024-03-05" off the front of `text`, and returns its midnight.
std::optional<Time> take_date(std::string_view& text);
/// Takes "18:02", "18:02:11" or "18:02:11.250" off the front of `text`, and returns whole seconds since midnight.
std::optional<Time> take_clock(std::string_view& text);

/// "2024-03-05 18:02:11", or "day 1 18:02:11" where no header gave a date.
std::string format_time(Time time);

/// Dates the lines of a log, which carry only the time of day.
class Clock {
public:
    void set(Time time) { now_ = time; }

    /// Lines are not quite in order, and the clocks go back in autumn: only a fall of over 12 hours is midnight.
    void advance_to(Time time_of_day) {
        const Time today = now_ - now_ % day + time_of_day;
        now_ = now_ - today > 12 * hour ? today + day : today;
    }

    Time now() const { return now_; }

private:
    Time now_ = 0;
};

}  // namespace stockade::admin_log
