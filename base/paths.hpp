// Paths as text, with forward slashes. Nothing here touches the file system.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// `path`, with either kind of slash, under `folder` and with no `.` or `..`; nothing if it climbs out.
std::optional<std::string> join_path(std::string_view folder, std::string_view path);
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
/// In lower case, with its dot.
std::string extension_of(std::string_view path);

}  // namespace stockade
