// The syntax of one line of a DayZ admin log (`*.ADM`). Names are left as the server wrote them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "replay/admin_log/time.hpp"

namespace stockade::admin_log {

/// In metres.
struct Point {
    float east = 0;
    float north = 0;
    float height = 0;

    bool operator==(const Point&) const = default;
};

/// On the map, height aside.
constexpr float squared_distance(Point from, Point to) {
    return (from.east - to.east) * (from.east - to.east) + (from.north - to.north) * (from.north - to.north);
}

constexpr bool is_within(float metres, Point from, Point to) { return squared_distance(from, to) <= metres * metres; }

/// No player works on a structure from further away than this, in metres.
constexpr float reach = 6;

enum class Deed : std::uint8_t {
    placed,
    built,
    dismantled,
    folded,
    repaired,
    destroyed,
    mounted,
    unmounted,
    raised,
    lowered,
    cut_lock,
    packed,  ///< a finished shelter, or a tent
};

/// What a line says was done. A name that the line does not give is empty.
struct Statement {
    Deed deed{};
    std::string_view object;  ///< the part, the wire or the flag; of a placed item, its class
    std::string_view target;  ///< the structure, or the placed item
    std::string_view tool;
    bool cut_short = false;

    bool operator==(const Statement&) const = default;
};

constexpr std::uint32_t games_format = 0;

struct BuildingLine {
    Statement statement;
    std::string_view player_name;
    std::string_view player_id;
    std::optional<Point> position;  ///< the player's; on a flag line, the pole's
    bool has_height = true;
    std::uint32_t format = games_format;  ///< or the number of a mod's pattern

    /// Sets as much of the position as is real. For one that it does not know, the game writes the lowest float.
    void locate(float east, float north, std::optional<float> height);
};

/// Takes `prefix` off the front of `text`, if it is there.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view trim_spaces(std::string_view text);

/// A crash leaves NULs in the file, and the next line follows them. Joining files leaves byte-order marks, a forum
/// leaves no-break spaces, and a terminal leaves colours. The result may be a view of `storage`.
std::string_view without_debris(std::string_view line, std::string& storage);

/// Whether what follows the time is a player's own words, which may imitate any line.
bool is_chat(std::string_view text);
/// False for text that is the start of a line of another kind, which goes on to quote someone.
bool is_plausible_name(std::string_view text);

/// Whether it has three digits in a row.
bool may_hold_door_code(std::string_view text);

/// The time in "AdminLog started on …".
std::optional<Time> parse_header(std::string_view line);

/// Takes "18:02:11 | " off the front of `line`, and returns it as seconds since midnight.
std::optional<Time> take_time_of_day(std::string_view& line);

/// Reads what follows the time. A line of another shape is quickly turned down.
std::optional<BuildingLine> parse_building_line(std::string_view text);

}  // namespace stockade::admin_log
