#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace stockade::cli {

/// Parses the command line, runs the command that it names, and turns errors into messages and an exit status.
int run_program(const std::vector<std::unique_ptr<Command>>& commands, const std::vector<std::string>& command_line);

}  // namespace stockade::cli
