// The commands, one file each.
#pragma once

#include <memory>
#include <vector>

#include "cli/command.hpp"

namespace stockade::cli {

/// In the order of the help.
inline std::vector<std::unique_ptr<Command>> all_commands() {
    std::vector<std::unique_ptr<Command>> commands;
    return commands;
}

}  // namespace stockade::cli
