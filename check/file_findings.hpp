// What went wrong in reading files, as findings, so that reports count it and a baseline can accept it.
#pragma once

#include <string_view>
#include <vector>

#include "formats/load_content.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// Each has for its subject the file's path within what the user named, so that accepting one file accepts no other.
/// Slips in dependencies are left out.
std::vector<Finding> file_findings(const LoadedContent& content, const ContentPaths& paths);

}  // namespace stockade
