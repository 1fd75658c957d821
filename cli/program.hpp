#pragma once

#include <memory>
#include <vector>

#include "cli/command.hpp"

namespace stockade::cli {

/// Parses the command line, runs the command that it names, and turns errors into messages and an exit status.
int run_program(const std::vector<std::unique_ptr<Command>>& commands, int argc, const char* const* argv);

}  // namespace stockade::cli
