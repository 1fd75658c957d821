// Work on the text of a scenario that we wrote, without loading its content.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

/// The lines that are steps.
std::vector<std::string> action_lines(std::string_view scenario);

/// The scenario for a file in the folder `to`, from its text for one in the folder `from`.
std::string with_paths_moved(std::string_view scenario, const std::filesystem::path& from,
                             const std::filesystem::path& to);

}  // namespace stockade
