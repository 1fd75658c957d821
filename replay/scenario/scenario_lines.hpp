// Work on the text of a scenario that we wrote, without loading its content.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

/// The lines that are steps.
std::vector<std::string> action_lines(std::string_view scenario);

/// The same scenario for a file in `folder`: its absolute paths become relative to that.
std::string with_relative_paths(std::string_view scenario, const std::filesystem::path& folder);

}  // namespace stockade
