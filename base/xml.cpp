#include "base/xml.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade {

std::string xml_text(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view letter = text.substr(0, std::max<std::size_t>(1, utf8_length(text)));
        text.remove_prefix(letter.size());
        if (letter.find_first_of("<>&\"'\n") == 0) {
            escaped += fmt::format("&#{};", static_cast<int>(letter.front()));
        } else {
            // These two are well-formed UTF-8, but no characters to XML.
            escaped += letter == "\xEF\xBF\xBE" || letter == "\xEF\xBF\xBF" ? "\uFFFD" : printable(letter);
        }
    }
    return escaped;
}

}  // namespace stockade
