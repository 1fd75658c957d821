#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <unicode/utf8.h>

#include "base/assert.hpp"

namespace stockade {
namespace {

// The edit distance is quadratic, and nobody misspells a name this long.
constexpr std::size_t suggestion_length_max = 128;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replace = diagonal + (to_lower(letter) == to_lower(to[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replace, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

struct Utf8Character {
    UChar32 point = U_SENTINEL;  ///< negative if the bytes are ill-formed
    std::size_t length = 0;
};

Utf8Character first_character_of(std::string_view text) {
    STOCKADE_DEBUG_ASSERT(!text.empty());
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    Utf8Character character;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is in ICU's macro
    U8_NEXT(bytes, character.length, text.size(), character.point);
    return character;
}

/// A mark, embedding, override, isolate or separator. Each changes the order in which the rest of a line is shown.
bool is_direction_control(UChar32 point) {
    return point == 0x061C || point == 0x200E || point == 0x200F || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

bool is_printable(UChar32 point) {
    return point >= 0x20 && (point < 0x7F || point >= 0xA0) && !is_direction_control(point);
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = to_lower(letter);
    return lower;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, [](char a, char b) { return to_lower(a) == to_lower(b); });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (const auto piece : std::views::split(text, separator)) pieces.emplace_back(piece.begin(), piece.end());
    return pieces;
}

std::optional<std::string> closest_name(std::string_view name, std::span<const std::string> candidates) {
    if (name.size() > suggestion_length_max) return std::nullopt;
    std::optional<std::string> closest;
    std::size_t distance_to_beat = std::max<std::size_t>(2, name.size() / 3) + 1;
    for (const std::string& candidate : candidates) {
        if (candidate.size() >= name.size() + distance_to_beat) continue;
        const std::size_t distance = edit_distance(name, candidate);
        if (distance >= distance_to_beat || distance >= std::max(name.size(), candidate.size())) continue;
        distance_to_beat = distance;
        closest = candidate;
    }
    return closest;
}

std::size_t utf8_length(std::string_view text) {
    const Utf8Character character = text.empty() ? Utf8Character{} : first_character_of(text);
    return character.point < 0 ? 0 : character.length;
}

std::string printable(std::string_view text) {
    // A lone colon counts, since many of our lines put a second one after a name.
    const std::string_view unindented = text.substr(std::min(text.find_first_not_of(' '), text.size()));
    const bool opens_ci_command = unindented.starts_with("::") || unindented == ":";

    std::string safe;
    while (!text.empty()) {
        const auto [point, length] = first_character_of(text);
        const bool starts_the_command = opens_ci_command && text.size() == unindented.size();
        if (is_printable(point) && !starts_the_command) {
            safe += text.substr(0, length);
        } else {
            for (const char byte : text.substr(0, length))
                safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text.remove_prefix(length);
    }
    return safe;
}

std::string escape_direction_controls(std::string_view text, std::string_view prefix) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        const auto [point, length] = first_character_of(text);
        if (is_direction_control(point)) {
            safe += fmt::format("{}{:04x}", prefix, point);
        } else {
            for (const char byte : text.substr(0, length)) safe += byte;
        }
        text.remove_prefix(length);
    }
    return safe;
}

std::string format_thousandths(std::int64_t thousandths) {
    const std::uint64_t size = thousandths < 0 ? 0 - static_cast<std::uint64_t>(thousandths) : thousandths;
    std::string text = (thousandths < 0 ? "-" : "") + std::to_string(size / 1000);
    if (size % 1000 == 0) return text;
    text += "." + std::to_string(1000 + size % 1000).substr(1);
    return text.substr(0, text.find_last_not_of('0') + 1);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace stockade
