// A server's `types.xml`. The game does not keep, over a restart, an object whose class it does not list.
#pragma once

#include <string>
#include <string_view>

#include "formats/mod/mod_facts.hpp"

namespace stockade {

/// Adds the classes that the file lists. It may be a mod's fragment, with no `<types>` around it. Throws InputError.
void read_economy_types(std::string_view text, const std::string& file, EconomyTypes& types);

}  // namespace stockade
