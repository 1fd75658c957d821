// `import`, for the console output of a game that speaks the protocol of outside engines.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"

namespace stockade::cli {

/// Whether that is what the files hold.
bool are_console_logs(std::span<const std::filesystem::path> files);

/// With no `out` it prints the scenario. `until` is a line of the last file, or empty.
ExitStatus import_console_logs(std::span<const std::filesystem::path> files, ContentArguments content,
                               const std::filesystem::path& out, const std::string& until, bool json);

}  // namespace stockade::cli
