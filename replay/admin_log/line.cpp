#include "replay/admin_log/line.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/colour_codes.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
// Twenty times the largest map, and small enough for a float to keep decimetres.
constexpr float coordinate_max = 400'000;
// The game's ids alone are 44 characters, so a whole player prefix does not fit in a name of this length.
constexpr std::size_t forged_name_bytes_max = 64;

bool is_on_a_map(float coordinate) { return std::abs(coordinate) <= coordinate_max; }

/// Takes the last `separator`, and what follows it, off `text`. Returns what followed.
std::optional<std::string_view> take_after(std::string_view& text, std::string_view separator) {
    const std::size_t at = text.rfind(separator);
    if (at == nowhere) return std::nullopt;
    return trim_spaces(std::exchange(text, text.substr(0, at)).substr(at + separator.size()));
}

/// `take_after` for a word between spaces. An editor may have trimmed the space before an empty last name.
std::optional<std::string_view> take_after_word(std::string_view& text, std::string_view spaced_word) {
    const std::string_view at_end = spaced_word.substr(0, spaced_word.size() - 1);
    return take_after(text, text.ends_with(at_end) ? at_end : spaced_word);
}

/// "1.5, 2, 3>"
std::optional<std::array<float, 3>> parse_vector(std::string_view text) {
    std::array<float, 3> vector{};
    for (float& number : vector) {
        take_prefix(text, " ");
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error == std::errc::invalid_argument) return std::nullopt;
        if (error == std::errc::result_out_of_range) number = std::numeric_limits<float>::max();
        text.remove_prefix(end - text.data());
        if (!take_prefix(text, &number == &vector.back() ? ">" : ",")) return std::nullopt;
    }
    return text.empty() ? std::optional(vector) : std::nullopt;
}

struct Shape {
    std::string_view opening;
    Deed deed;
    std::string_view before_target;  ///< empty if the target follows the opening
};

constexpr std::array<Shape, 15> shapes = {{
    {"Built ", Deed::built, " on "},
    {"Dismantled ", Deed::dismantled, " from "},
    {"placed ", Deed::placed},
    {"built ", Deed::built},
    {"dismantled ", Deed::dismantled},
    {"folded ", Deed::folded},
    {"repaired ", Deed::repaired},
    {"destroyed combination lock", Deed::cut_lock},
    {"destroyed CodeLock on ", Deed::cut_lock},  // the Code Lock mod's, and its copies'
    {"destroyed ", Deed::destroyed},
    {"packed ", Deed::packed},
    {"Mounted ", Deed::mounted, " on "},
    {"Unmounted ", Deed::unmounted, " from "},
    {"has raised ", Deed::raised, " on "},
    {"has lowered ", Deed::lowered, " on "},
}};

/// Takes the verb off the front of what follows a player prefix.
const Shape* take_shape(std::string_view& text) {
    if (take_prefix(text, "Player ")) {
        // Wire lines name the player a second time, as the engine's debugger would.
        const std::size_t mounted = text.rfind(" Mounted ");
        text.remove_prefix(std::min({mounted, text.rfind(" Unmounted "), text.size()}));
    }
    take_prefix(text, " ");
    for (const Shape& shape : shapes) {
        if (text.starts_with(shape.opening.front()) && take_prefix(text, shape.opening)) return &shape;
    }
    return nullptr;
}

void read_names(const Shape& shape, std::string_view text, BuildingLine& line) {
    Statement& statement = line.statement;
    statement.deed = shape.deed;
    if (shape.deed == Deed::placed) {
        const std::string_view item_class = take_after(text, "<").value_or("");
        if (item_class.ends_with('>')) statement.object = item_class.substr(0, item_class.size() - 1);
    } else if (shape.deed == Deed::raised || shape.deed == Deed::lowered) {
        const auto pole = parse_vector(take_after(text, " at <").value_or(""));
        if (pole) line.locate((*pole)[0], (*pole)[2], (*pole)[1]);
    } else {
        if (shape.deed == Deed::cut_lock) take_after(text, " at <");
        statement.tool = take_after_word(text, " with ").value_or("");
    }
    if (shape.before_target.empty()) {
        statement.target = trim_spaces(text);
        return;
    }
    const std::optional<std::string_view> target = take_after_word(text, shape.before_target);
    statement.cut_short = !target;
    if (target) statement.target = *target;
    if (target) statement.object = trim_spaces(text);
}

/// `Name" (id=… pos=<…>`
bool read_player(std::string_view text, BuildingLine& line) {
    const auto position = parse_vector(take_after(text, " pos=<").value_or(""));
    const std::optional<std::string_view> id = take_after(text, "(id=");
    if (!position || !id) return false;
    for (const std::string_view suffix : {" ", " (DEAD)"}) {
        if (text.ends_with(suffix)) text.remove_suffix(suffix.size());
    }
    if (!text.ends_with('"')) return false;
    line.player_name = text.substr(0, text.size() - 1);
    line.player_id = *id;
    line.locate((*position)[0], (*position)[1], (*position)[2]);
    // Otherwise this is a line of another kind, and quotes someone.
    return line.player_name.size() <= forged_name_bytes_max || line.player_name.find("(id=") == nowhere;
}

}  // namespace

void BuildingLine::locate(float east, float north, std::optional<float> height) {
    if (!is_on_a_map(east) || !is_on_a_map(north)) return;
    has_height = height && is_on_a_map(*height);
    position = Point{.east = east, .north = north, .height = has_height ? *height : 0};
}

std::string_view trim_spaces(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    return text;
}

std::string_view without_debris(std::string_view line, std::string& storage) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    if (line.starts_with(utf8_mark)) line.remove_prefix(utf8_mark.size());
    if (line.find('\0') == nowhere && line.find('\x1B') == nowhere && line.find(no_break_space) == nowhere) return line;

    const std::string_view tail = line.substr(line.rfind('\0') + 1);
    std::string_view rest = tail;
    storage = without_colour_codes(parse_header(tail) || take_time_of_day(rest) ? tail : line);
    std::erase(storage, '\0');
    for (std::size_t at = 0; (at = storage.find(no_break_space, at)) != nowhere;)
        storage.replace(at, no_break_space.size(), " ");
    return storage;
}

bool is_chat(std::string_view text) {
    if (text.starts_with("PLAYER REPORT")) return true;
    // `Chat("Ann"(id=…))`, `Chat[Team](…)` and `[Chat - Direct](…)`, but not a player who is called Chatty.
    const bool is_bracketed = take_prefix(text, "[");
    if (text.size() < 5 || !equals_ignoring_case(text.substr(0, 4), "chat")) return false;
    return is_bracketed ? !is_ascii_letter(text[4]) : std::string_view("([:").find(text[4]) != nowhere;
}

bool is_plausible_name(std::string_view text) {
    return text.size() <= forged_name_bytes_max && text.find("(id=") == nowhere;
}

bool may_hold_door_code(std::string_view text) {
    constexpr int code_digits_min = 3;
    return !std::ranges::search_n(text, code_digits_min, true, {}, is_digit).empty();
}

std::optional<Time> parse_header(std::string_view line) {
    if (!take_prefix(line, "AdminLog started on ")) return std::nullopt;
    const std::optional<Time> date = take_date(line);
    const std::optional<Time> time_of_day = date && take_prefix(line, " at ") ? take_clock(line) : std::nullopt;
    return time_of_day ? std::optional(*date + *time_of_day) : std::nullopt;
}

std::optional<Time> take_time_of_day(std::string_view& line) {
    std::string_view rest = line;
    take_prefix(rest, " ");
    const std::optional<Time> time = take_clock(rest);
    if (!time || !take_prefix(rest, " | ")) return std::nullopt;
    line = rest;
    return time;
}

std::optional<BuildingLine> parse_building_line(std::string_view text) {
    BuildingLine line;
    if (!take_prefix(text, "Player \"")) {
        // From 1.10 to 1.20 a finished shelter has no player.
        take_prefix(text, " ");
        if (!text.starts_with("built Shelter")) return std::nullopt;
        const Shape* shape = take_shape(text);
        read_names(*shape, text, line);
        return line;
    }
    // A name can imitate the end of the prefix, and nothing that the game writes after the prefix can: the last counts.
    std::size_t prefix_end = nowhere;
    for (std::size_t at = text.find(">)"); at != nowhere; at = text.find(">)", at + 2)) prefix_end = at + 1;
    if (prefix_end == nowhere) return std::nullopt;

    std::string_view rest = text.substr(prefix_end + 1);
    const Shape* shape = take_shape(rest);
    if (shape == nullptr || !read_player(text.substr(0, prefix_end), line)) return std::nullopt;
    read_names(*shape, rest, line);
    return line;
}

}  // namespace stockade::admin_log
