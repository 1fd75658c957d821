#include "formats/lua/numerals.hpp"

#include <cmath>
#include <string>

#include "base/text.hpp"

namespace stockade::lua {

std::optional<double> numeral(std::string_view text) {
    std::string plain = to_lower(text);
    std::erase(plain, '_');
    if (plain.starts_with("0x")) return whole_numeral(plain.substr(2), 16);
    if (plain.starts_with("0b")) return whole_numeral(plain.substr(2), 2);
    return parse_number<double>(plain);
}

std::optional<double> whole_numeral(std::string_view digits, int base) {
    const auto number = parse_number<std::uint64_t>(digits, base);
    return number ? std::optional(static_cast<double>(*number)) : std::nullopt;
}

std::optional<std::int64_t> exact_whole(double number) {
    if (std::floor(number) != number || std::abs(number) > static_cast<double>(exact_whole_max)) return std::nullopt;
    return static_cast<std::int64_t>(number);
}

}  // namespace stockade::lua
