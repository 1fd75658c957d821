#pragma once

#include <algorithm>
#include <span>
#include <string>

namespace stockade {

/// "a", "a and b", "a, b and c"; past `shown` names, "a, b and 3 more".
inline std::string listed(std::span<const std::string> names, std::size_t shown = 6) {
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), shown); ++index) {
        if (index > 0) text += index + 1 == names.size() ? " and " : ", ";
        text += names[index];
    }
    return names.size() > shown ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

}  // namespace stockade
