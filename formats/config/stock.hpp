// The built-in content.
#pragma once

#include <string_view>

#include "formats/config/config_file.hpp"
#include "formats/mod/stringtable.hpp"

namespace stockade::config {

/// The file that locations in the stock content name.
constexpr std::string_view stock_file_name = "<stock>";

ConfigFile stock_config();
/// The names of the stock parts.
Stringtable stock_strings();

}  // namespace stockade::config
