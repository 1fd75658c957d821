#pragma once

#include <string>
#include <vector>

namespace stockade {

struct FinishedProcess {
    std::string failure;  ///< how it ended, with the last line of its standard error; empty for exit status 0
    std::string output;
};

/// Runs a command with no shell and no input. A first word without a slash is looked up on the path.
/// Throws std::system_error if it cannot be started.
FinishedProcess run_process(std::vector<std::string> command);

}  // namespace stockade
