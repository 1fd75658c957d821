#include "formats/mod/economy_types.hpp"

#include <algorithm>

#include <pugixml.hpp>

#include "base/text.hpp"

namespace stockade {

void read_economy_types(std::string_view text, const std::string& file, EconomyTypes& types) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
    if (!result) {
        const std::size_t offset = std::min<std::size_t>(result.offset, text.size());
        const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
        throw InputError(
            pointing_at(text, offset,
                        {line_of_stream(file, line), "this is not well-formed XML: " + to_lower(result.description()),
                         "correct it: the server would not read it either"}));
    }
    const pugi::xml_node list = document.child("types").empty() ? document.root() : document.child("types");
    if (document.child("types").empty() && list.child("type").empty()) {
        throw InputError({file}, "this is no types.xml: it has no <types> or <type> element",
                         "give the server's db/types.xml");
    }
    for (const pugi::xml_node type : list.children("type"))
        types.names.insert(to_lower(type.attribute("name").value()));
    types.files.push_back(file);
}

}  // namespace stockade
