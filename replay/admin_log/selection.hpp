// Which structures an import is about.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "replay/admin_log/entries.hpp"
#include "replay/admin_log/script_log.hpp"

namespace stockade::admin_log {

/// A time that a user typed.
class Moment {
public:
    /// "2024-03-05 18:30", "2024-03-05" or "18:30". Throws InputError, naming `option`.
    Moment(std::string_view text, std::string_view option);

    /// The first and last second that it covers. A time with no date is the first such in a log that began at `start`.
    Time first(Time start) const;
    Time last(Time start) const { return first(start) + length_ - 1; }

private:
    std::optional<Time> date_;
    Time time_of_day_ = 0;
    Time length_ = day;
};

/// "4100,9200": east and north, as a line's `pos` begins. Throws InputError, naming `option`.
Point parse_place(std::string_view text, std::string_view option);

/// A structure is selected if one of its lines meets every condition. It then brings all its lines up to `until`,
/// other players' and earlier ones too, since without them its history could be neither understood nor replayed.
struct Selection {
    std::optional<Point> place;
    float radius = 50;   ///< in metres
    std::string player;  ///< a name in any letter case, or an id
    std::optional<Moment> from;
    std::optional<Moment> until;

    bool is_over_by(Time time, const Sources& sources) const;
    bool includes(Time time, const Sources& sources) const;
    bool includes(const Entry& entry, const Sources& sources) const;
    /// A script error has no place and no player, and may have no time.
    bool includes(const ScriptError& error, const Sources& sources) const;
};

}  // namespace stockade::admin_log
