#pragma once

#include <string>
#include <string_view>

namespace stockade {

/// `text` without the escape sequences by which a terminal colours it. Other sequences stay.
inline std::string without_colour_codes(std::string_view text) {
    constexpr std::string_view opening = "\x1B[";
    std::string plain;
    for (std::size_t start = 0; (start = text.find(opening)) != std::string_view::npos;) {
        const std::size_t last = text.find_first_not_of("0123456789;:", start + opening.size());
        // grep follows each colour with K, which erases the rest of the line.
        const bool is_colour = last != std::string_view::npos && (text[last] == 'm' || text[last] == 'K');
        plain += text.substr(0, is_colour ? start : start + opening.size());
        text.remove_prefix(is_colour ? last + 1 : start + opening.size());
    }
    return plain += text;
}

}  // namespace stockade
