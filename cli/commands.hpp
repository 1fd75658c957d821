// The commands, one file each.
#pragma once

#include <memory>
#include <vector>

#include "cli/command.hpp"
#include "cli/host.hpp"

namespace stockade::cli {

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> catalog_command();
std::unique_ptr<Command> replay_command(const Host& host);
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> shrink_command(const Host& host);
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> reproduce_command();
std::unique_ptr<Command> view_command(const Host& host);
std::unique_ptr<Command> fuzz_command(const Host& host);
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> engine_command(const Host& host);
std::unique_ptr<Command> perf_command();

/// In the order of the help.
inline std::vector<std::unique_ptr<Command>> all_commands(const Host& host = {}) {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(check_command());
    commands.push_back(catalog_command());
    commands.push_back(replay_command(host));
    commands.push_back(show_command());
    commands.push_back(shrink_command(host));
    commands.push_back(diff_command());
    commands.push_back(import_command());
    commands.push_back(reproduce_command());
    commands.push_back(view_command(host));
    commands.push_back(fuzz_command(host));
    commands.push_back(merge_command());
    commands.push_back(engine_command(host));
    commands.push_back(perf_command());
    return commands;
}

}  // namespace stockade::cli
