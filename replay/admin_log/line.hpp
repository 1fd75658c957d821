// The syntax of one line of a DayZ admin log (`*.ADM`). Names are left as the server wrote them.
#pragma once

#include <cstdint>
#include <optional>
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

struct BuildingLine {
    Statement statement;
    std::string_view player_name;
    std::string_view player_id;
    std::optional<Point> position;  ///< the player's; on a flag line, the pole's
};

/// The time in "AdminLog started on …".
std::optional<Time> parse_header(std::string_view line);

/// Takes "18:02:11 | " off the front of `line`, and returns it as seconds since midnight.
std::optional<Time> take_time_of_day(std::string_view& line);

/// Reads what follows the time. Any line of another shape is nothing, and costs next to nothing.
std::optional<BuildingLine> parse_building_line(std::string_view text);

}  // namespace stockade::admin_log
