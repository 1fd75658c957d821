// The syntax of the script errors in a server's `script_*.log`, `crash_*.log` and `.RPT` files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "replay/admin_log/time.hpp"

namespace stockade::admin_log {

/// What the engine logs when a saved thing's `OnStoreLoad` fails.
constexpr std::string_view failed_load_message = "Scripted variables corrupted";

struct ScriptError {
    std::string file;
    std::uint64_t line = 0;
    std::optional<Time> time;  ///< a script log mostly gives none
    std::string message;
    std::string class_name;
    std::string function;
    std::vector<std::string> stack;  ///< each a path and a line, as the server wrote it; innermost first
    std::uint64_t repeats = 0;
    bool is_failed_load = false;  ///< of a saved thing of `class_name`; only such an error may have no stack

    /// For sorting: one with no time comes after all others.
    Time time_or_last() const { return time.value_or(std::numeric_limits<Time>::max()); }
};

/// One line of a stack, taken apart.
struct LoggedFrame {
    std::string path;
    std::int32_t line = 0;
    std::string function;  ///< which only newer servers give
};
LoggedFrame frame_in(std::string_view text);

bool is_named_as_script_log(const std::filesystem::path& file);
/// Whether a regular file has an error with a stack, and no line of an admin log: an excerpt from a bug report, say.
bool holds_only_script_errors(const std::filesystem::path& file);

/// When the server started, by a name such as `script_2021-04-30_17-00-29.log`.
std::optional<Time> start_in_name(const std::filesystem::path& file);

/// Passes on each error that has a stack, and each failed load. Lines are dated from `start`, until the file gives a
/// date.
void read_script_log(InputFile file, Time start, const std::function<void(ScriptError)>& receiver);

}  // namespace stockade::admin_log
