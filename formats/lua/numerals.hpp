// Numbers as Luau writes them. All are doubles there, and so here.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stockade::lua {

/// A double holds every whole number up to this one.
constexpr std::int64_t exact_whole_max = std::int64_t{1} << 53;

/// Decimal, `0x` or `0b`, with any underscores.
std::optional<double> numeral(std::string_view text);

/// Bare digits in a base from 2 to 36.
std::optional<double> whole_numeral(std::string_view digits, int base);

/// Nothing for a fraction, or beyond `exact_whole_max`.
std::optional<std::int64_t> exact_whole(double number);

}  // namespace stockade::lua
