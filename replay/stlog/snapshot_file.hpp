// The file that a scenario's `snapshot` directive names: a log's preamble and one frame, so that damage is found.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stockade::stlog {

std::string snapshot_file_of(std::string_view snapshot);
/// Throws InputError.
std::string read_snapshot_file(const std::filesystem::path& path);

}  // namespace stockade::stlog
