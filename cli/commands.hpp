// The commands, one file each.
#pragma once

#include <memory>
#include <vector>

#include "cli/command.hpp"

namespace stockade::cli {

std::unique_ptr<Command> catalog_command();
std::unique_ptr<Command> replay_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> shrink_command();
std::unique_ptr<Command> fuzz_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> perf_command();
std::unique_ptr<Command> view_command();

/// In the order of the help.
inline std::vector<std::unique_ptr<Command>> all_commands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(catalog_command());
    commands.push_back(replay_command());
    commands.push_back(show_command());
    commands.push_back(diff_command());
    commands.push_back(import_command());
    commands.push_back(view_command());
    commands.push_back(check_command());
    commands.push_back(shrink_command());
    commands.push_back(fuzz_command());
    commands.push_back(merge_command());
    commands.push_back(perf_command());
    return commands;
}

}  // namespace stockade::cli
