#pragma once

#include <optional>
#include <string_view>

namespace stockade::config {

/// The value of a decimal or hexadecimal number, `true` or `false`, or arithmetic and comparisons on those, as macros
/// leave them. Nothing for any other text, or for a value that is not finite.
std::optional<double> evaluate_number(std::string_view text);

}  // namespace stockade::config
