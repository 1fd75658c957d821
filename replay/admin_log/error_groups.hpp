// A server's script errors, each once with how often it came.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "replay/admin_log/script_log.hpp"

namespace stockade::admin_log {

struct ErrorGroup {
    ScriptError first;
    std::uint64_t count = 0;
};

struct ErrorGroups {
    std::vector<ErrorGroup> groups;  ///< the most frequent first
    bool is_cut_short = false;       ///< there were more than `script_errors_max` different ones
};

/// Errors are one if their stacks are. Those with no stack are left out. Throws InputError if a file cannot be read.
ErrorGroups group_errors(std::span<const std::filesystem::path> files);

}  // namespace stockade::admin_log
