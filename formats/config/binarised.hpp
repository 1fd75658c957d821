// `config.bin`: a config after the game's tools have preprocessed and binarised it.
#pragma once

#include <string_view>

#include "formats/config/config_file.hpp"

namespace stockade::config {

bool is_binarised(std::string_view bytes);

/// Throws InputError.
ConfigFile read_binarised(Source source);

}  // namespace stockade::config
