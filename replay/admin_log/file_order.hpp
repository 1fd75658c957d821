#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "replay/wall_clock.hpp"

namespace stockade::admin_log {

/// Admin logs by their first headers. A pipe, or a file with no header, comes last. A file that only repeats the start
/// of another is left out, with a warning.
std::vector<std::filesystem::path> in_date_order(std::span<const std::filesystem::path> files);

/// The time of the earliest header; none if there is no header.
std::optional<Time> start_of(std::span<const std::filesystem::path> files);

}  // namespace stockade::admin_log
