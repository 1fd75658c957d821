// `import`, for the console output of a game that speaks the protocol of outside engines.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"
#include "replay/disclosure.hpp"

namespace stockade::cli {

/// Whether one of the files is such output.
bool are_console_logs(std::span<const std::filesystem::path> files);

struct ConsoleImportOptions {
    std::filesystem::path out;  ///< with none, the scenario is printed
    std::string until;          ///< a line of the last file, or empty
    Disclosure disclosure = Disclosure::aliases;
    bool json = false;
};

ExitStatus import_console_logs(std::span<const std::filesystem::path> files, ContentArguments content,
                               const ConsoleImportOptions& options);

}  // namespace stockade::cli
