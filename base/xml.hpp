// XML is pugixml's. These keep out of it what XML cannot hold, which pugixml would write as it is.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <pugixml.hpp>

namespace stockade {

using XmlAttributes = std::initializer_list<std::pair<const char*, std::string_view>>;

/// In the values and the text, line ends are kept, and other control characters and invalid UTF-8 become `\xNN`.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes = {},
                           std::string_view text = {});
pugi::xml_node add_attributes(pugi::xml_node element, XmlAttributes attributes);

/// In UTF-8, indented.
std::string xml_text(const pugi::xml_document& document);

}  // namespace stockade
