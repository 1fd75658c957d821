// The file that a scenario's `snapshot` directive names: a log's preamble and one frame, so that damage is found.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace stockade::stlog {

// Both throw InputError.
std::string snapshot_file_of(std::string_view snapshot);
std::string read_snapshot_file(InputFile file);

}  // namespace stockade::stlog
