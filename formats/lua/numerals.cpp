#include "formats/lua/numerals.hpp"

#include <charconv>
#include <cmath>
#include <string>

#include "core/text.hpp"

namespace stockade::lua {
namespace {

template <class Number, class... Base>
std::optional<double> parse_all(std::string_view text, Base... base) {
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size()) return std::nullopt;
    return static_cast<double>(number);
}

}  // namespace

std::optional<double> numeral(std::string_view text) {
    std::string plain = to_lower(text);
    std::erase(plain, '_');
    if (plain.starts_with("0x")) return whole_numeral(plain.substr(2), 16);
    if (plain.starts_with("0b")) return whole_numeral(plain.substr(2), 2);
    return parse_all<double>(plain);
}

std::optional<double> whole_numeral(std::string_view digits, int base) {
    return parse_all<std::uint64_t>(digits, base);
}

std::optional<std::int64_t> exact_whole(double number) {
    if (std::floor(number) != number || std::abs(number) > static_cast<double>(exact_whole_max)) return std::nullopt;
    return static_cast<std::int64_t>(number);
}

}  // namespace stockade::lua
