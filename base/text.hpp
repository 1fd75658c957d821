// Names and other people's text. Letter case is ASCII only, as in the game, and no locale is consulted.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_ascii_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view left, std::string_view right);

/// The pieces between separators, empty ones too; none for an empty text. They point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The candidate that `name` is most likely a misspelling of, if any is near.
std::optional<std::string> closest_name(std::string_view name, std::span<const std::string> candidates);

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text);

/// `text` with control characters, direction overrides and invalid UTF-8 written as `\xNN`, so that it can neither
/// steer a terminal nor reorder the words after it. The first colon of a leading `::` is escaped too, since GitHub
/// Actions obeys a line that starts so.
std::string printable(std::string_view text);

/// `text` with each direction override written as `prefix` and four hexadecimal digits.
std::string escape_direction_controls(std::string_view text, std::string_view prefix);

/// The number that all of `text` spells, if it fits. A whole number may be given a base.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// 1500 is "1.5", and 2000 is "2".
std::string format_thousandths(std::int64_t thousandths);

/// "1 step", "2 steps".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace stockade
