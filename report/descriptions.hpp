#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// What the manual says of a lint or an invariant, in full sentences; nothing for an id that it does not list.
std::optional<std::string> description_of(std::string_view id);

}  // namespace stockade
