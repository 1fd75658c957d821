#pragma once

#include "formats/config/config_file.hpp"
#include "formats/config/preprocessor.hpp"

namespace stockade::config {

/// Reads config text that is already UTF-8. The slips that the game reads past are listed in the result; any other
/// mistake is an InputError.
ConfigFile parse_config(Source source, IncludeReader read_include = {});

}  // namespace stockade::config
