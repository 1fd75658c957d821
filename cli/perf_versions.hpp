// The two versions that `perf` plays, where it compares a game's scripts or engines.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "bench/gate/gate.hpp"
#include "cli/target_arguments.hpp"

namespace stockade::cli {

// Each throws InputError.

gate::Versions script_versions(const std::filesystem::path& base, const std::filesystem::path& candidate,
                               ContentArguments content, TargetArguments targets);
gate::Versions engine_versions(const std::string& base, const std::string& candidate, ContentArguments content,
                               TargetArguments targets);

/// The user's own games, each read with the content of the base.
std::vector<Log> games_in(std::span<const std::filesystem::path> paths, const gate::Versions& versions);

}  // namespace stockade::cli
