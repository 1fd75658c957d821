#pragma once

#include <string>
#include <string_view>

namespace stockade {

/// `text` for an XML element or attribute. Line ends are kept, and what XML cannot hold is written as `\xNN`.
std::string xml_text(std::string_view text);

}  // namespace stockade
