// The server's wall clock. Admin logs name no time zone, so none is applied.
#pragma once

#include <optional>
#include <string_view>

#include "replay/wall_clock.hpp"

namespace stockade::admin_log {

constexpr Time minute = 60;
constexpr Time hour = 60 * minute;
constexpr Time day = 24 * hour;

/// Takes "2024-03-05" off the front of `text`, and returns its midnight.
std::optional<Time> take_date(std::string_view& text);
/// Takes "18:02", "18:02:11" or "18:02:11.250" off the front of `text`, and returns whole seconds since midnight.
std::optional<Time> take_clock(std::string_view& text);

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
