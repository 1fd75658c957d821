// A server's profile folder, from which scripts read their settings. It is only ever read.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace stockade::enforce {

/// Each file and folder, by its `script_path`.
using Profile = std::map<std::string, std::filesystem::path, std::less<>>;

/// One spelling for each file: in lower case, and with single forward slashes between names only.
std::string script_path(std::string_view as_written);

/// Links are left out, since they could lead scripts to any file. Throws InputError if it is no folder.
Profile list_profile(const std::filesystem::path& folder);

}  // namespace stockade::enforce
