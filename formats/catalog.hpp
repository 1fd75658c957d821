// What was understood of the judged content, for its author to compare with what was meant.
#pragma once

#include <string>

#include "base/json.hpp"
#include "formats/load_content.hpp"

namespace stockade {

Json catalog_json(const LoadedContent& content);
/// Safe to print on a terminal.
std::string catalog_text(const LoadedContent& content);

}  // namespace stockade
