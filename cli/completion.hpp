#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace stockade::cli {

/// A script for bash that completes commands, options and their choices, and otherwise file names.
std::string bash_completion(std::span<const Syntax> commands);

}  // namespace stockade::cli
