#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/core.h>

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

/// The code point of the mark, embedding, override, isolate or separator that `text` starts with, or 0. Each changes
/// the order in which the rest of a line is shown.
std::uint32_t direction_control_in(std::string_view text) {
    if (text.starts_with("\xD8\x9C")) return 0x061C;
    if (!text.starts_with('\xE2') || utf8_length(text) != 3) return 0;
    const std::uint32_t point = 0x2000U | (text[1] & 0x3FU) << 6 | (text[2] & 0x3FU);
    const bool is_control = point == 0x200E || point == 0x200F || (point >= 0x2028 && point <= 0x202E) ||
                            (point >= 0x2066 && point <= 0x2069);
    return is_control ? point : 0;
}

bool is_control_character(std::string_view character) {
    const auto first = static_cast<unsigned char>(character[0]);
    if (first > 0xC2) return direction_control_in(character) != 0;
    return first < 0x20 || first == 0x7F || (first == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0);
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
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < length) return 0;
    std::uint32_t point = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        point = point << 6 | (byte & 0x3F);
    }
    const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
    const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    return overlong || surrogate || point > 0x10FFFF ? 0 : length;
}

std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string safe;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        if (length > 0 && !is_control_character(text)) {
            safe += text.substr(0, length);
            text.remove_prefix(length);
        } else {
            const auto byte = static_cast<unsigned char>(text[0]);
            safe += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
            text.remove_prefix(1);
        }
    }
    return safe;
}

std::string escape_direction_controls(std::string_view text, std::string_view prefix) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        const std::uint32_t point = static_cast<unsigned char>(text[0]) < 0x80 ? 0 : direction_control_in(text);
        if (point == 0) {
            safe += text[0];
            text.remove_prefix(1);
        } else {
            safe += fmt::format("{}{:04x}", prefix, point);
            text.remove_prefix(utf8_length(text));
        }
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
