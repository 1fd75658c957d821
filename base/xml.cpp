#include "base/xml.hpp"

#include <algorithm>
#include <sstream>

#include "base/text.hpp"

namespace stockade {
namespace {

std::string xml_characters(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::string_view letter = text.substr(0, std::max<std::size_t>(1, utf8_length(text)));
        text.remove_prefix(letter.size());
        // These two are well-formed UTF-8, but no characters to XML.
        const bool is_banned = letter == "\xEF\xBF\xBE" || letter == "\xEF\xBF\xBF";
        safe += is_banned ? "\uFFFD" : letter == "\n" || letter == ":" ? std::string(letter) : printable(letter);
    }
    return safe;
}

}  // namespace

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes, std::string_view text) {
    const pugi::xml_node element = add_attributes(parent.append_child(name), attributes);
    if (!text.empty()) element.text() = xml_characters(text).c_str();
    return element;
}

pugi::xml_node add_attributes(pugi::xml_node element, XmlAttributes attributes) {
    for (const auto& [name, value] : attributes) element.append_attribute(name) = xml_characters(value).c_str();
    return element;
}

std::string xml_text(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

}  // namespace stockade
