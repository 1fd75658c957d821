// What went wrong in reading files, as findings, so that reports count it and a baseline can accept it.
#pragma once

#include <string_view>
#include <vector>

#include "formats/load_content.hpp"
#include "properties/finding.hpp"

namespace stockade {

constexpr std::string_view unreadable_file_id = "unreadable-file";
constexpr std::string_view syntax_slip_id = "syntax-slip";

/// Each has for its part the file's path within what the user named, so that accepting one file accepts no other.
/// Slips in dependencies are left out.
std::vector<Finding> file_findings(const LoadedContent& content, const ContentPaths& paths);

}  // namespace stockade
