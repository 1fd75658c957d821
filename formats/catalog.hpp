// What was understood of the judged content, for its author to compare with what was meant.
#pragma once

#include <functional>
#include <string>

#include "base/json.hpp"
#include "formats/load_content.hpp"

namespace stockade {

Json catalog_json(const LoadedContent& content);
/// Safe to print on a terminal. `more_on` may add lines under a structure, whose position in the content it is given.
std::string catalog_text(const LoadedContent& content, const std::function<std::string(std::size_t)>& more_on = {});

}  // namespace stockade
