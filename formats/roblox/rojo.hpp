// The instances that Rojo would build from a folder. Nothing outside the folder is read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/roblox/instances.hpp"

namespace stockade::roblox {

struct Project {
    InstanceTree tree;
    std::vector<std::filesystem::path> files;  ///< all that was read
    std::vector<std::string> absent_paths;     ///< each `$path` that is not in the folder
};

bool is_project_file(const std::filesystem::path& file);

/// The folder's `default.project.json`, or else its only project file.
std::optional<std::filesystem::path> project_file_in(const std::filesystem::path& folder);

/// From a project file, or from a folder as if a `$path` named it. Throws InputError.
Project read_project(const std::filesystem::path& path, bool keeps_properties = false);

}  // namespace stockade::roblox
