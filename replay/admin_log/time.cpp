#include "replay/admin_log/time.hpp"

#include <algorithm>
#include <chrono>

#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

/// Takes up to `digits_max` digits, or returns -1.
int take_digits(std::string_view& text, int digits_max) {
    int number = -1;
    for (; digits_max > 0 && !text.empty() && is_digit(text.front()); --digits_max) {
        number = std::max(number, 0) * 10 + (text.front() - '0');
        text.remove_prefix(1);
    }
    return number;
}

int take_digits_after(char separator, std::string_view& text, int digits_max = 2) {
    if (!text.starts_with(separator)) return -1;
    text.remove_prefix(1);
    return take_digits(text, digits_max);
}

}  // namespace

std::optional<Time> take_date(std::string_view& text) {
    std::string_view rest = text;
    const int year = take_digits(rest, 4);
    const auto month = static_cast<unsigned>(take_digits_after('-', rest));
    const auto day_of_month = static_cast<unsigned>(take_digits_after('-', rest));
    const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day_of_month);
    if (year < first_dated_year || !date.ok()) return std::nullopt;
    text = rest;
    return std::chrono::sys_days(date).time_since_epoch().count() * day;
}

std::optional<Time> take_clock(std::string_view& text) {
    std::string_view rest = text;
    const int hours = take_digits(rest, 2);
    const int minutes = take_digits_after(':', rest);
    const int seconds = rest.starts_with(':') ? take_digits_after(':', rest) : 0;
    if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59) return std::nullopt;
    take_digits_after('.', rest, 6);
    text = rest;
    return hours * hour + minutes * minute + seconds;
}

}  // namespace stockade::admin_log
