#include "replay/admin_log/selection.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade::admin_log {

Moment::Moment(std::string_view text, std::string_view option) {
    std::string_view rest = text;
    date_ = take_date(rest);
    if (date_ && rest.empty()) return;
    if (date_ && (rest.starts_with(' ') || rest.starts_with('T'))) rest.remove_prefix(1);
    length_ = std::ranges::count(rest, ':') == 1 ? minute : 1;
    const std::optional<Time> clock = take_clock(rest);
    if (!clock || !rest.empty()) {
        throw InputError({}, fmt::format("{} is \"{}\", which is not a time", option, text),
                         R"(write it as "2024-03-05 18:30", "2024-03-05" or "18:30")");
    }
    time_of_day_ = *clock;
}

Time Moment::first(Time start) const {
    const Time time = date_.value_or(start - start % day) + time_of_day_;
    return !date_ && time + length_ <= start ? time + day : time;
}

Point parse_place(std::string_view text, std::string_view option) {
    std::string numbers(text);
    std::ranges::replace_if(numbers, [](char letter) { return letter == ',' || letter == '<' || letter == '>'; }, ' ');
    std::istringstream stream(numbers);
    Point place;
    const bool is_read = static_cast<bool>(stream >> place.east >> place.north);
    // A whole `pos` may be pasted.
    if (is_read && ((stream >> std::ws).eof() || (stream >> place.height && (stream >> std::ws).eof()))) return place;
    throw InputError({}, fmt::format("{} is \"{}\", which is not a place", option, text),
                     "give east and north, the first two numbers of a line's pos, as in 4100,9200");
}

bool Selection::is_over_by(Time time, const Sources& sources) const {
    return until && time > until->last(sources.start.value_or(0));
}

bool Selection::includes(Time time, const Sources& sources) const {
    return (!from || time >= from->first(sources.start.value_or(0))) && !is_over_by(time, sources);
}

bool Selection::includes(const ScriptError& error, const Sources& sources) const {
    // Any structure of its type may be the one that failed to load, so no place or player rules that out.
    if ((place || !player.empty()) && !error.is_failed_load) return false;
    return error.time ? includes(*error.time, sources) : !from && !until;
}

bool Selection::includes(const Entry& entry, const Sources& sources) const {
    if (place && !(entry.position && is_within(radius, *entry.position, *place))) return false;
    if (!includes(entry.origin.time, sources)) return false;
    const Person& person = sources.people[entry.origin.person];
    const auto is_meant = [&](const Person::Name& name) { return equals_ignoring_case(name.text, player); };
    return player.empty() || player == person.id || std::ranges::any_of(person.names, is_meant);
}

}  // namespace stockade::admin_log
