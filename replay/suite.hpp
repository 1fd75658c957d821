// A path that a user names stands for itself, or for the files of one kind under it, in order of name.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace stockade {

/// A suite of nothing must not pass, but a corpus may start empty.
enum class EmptyFolder : bool { refused, allowed };

/// Of a folder, the `.scenario` and `.stlog` files.
std::vector<std::filesystem::path> logs_under(std::span<const std::filesystem::path> paths,
                                              EmptyFolder empty = EmptyFolder::refused);

/// Of a folder, the `.kept` files; and nothing for a file.
std::vector<std::filesystem::path> kept_files_under(std::span<const std::filesystem::path> paths);

struct ServerLogs {
    std::vector<std::filesystem::path> admin;
    std::vector<std::filesystem::path> script;
    std::vector<std::filesystem::path> other;  ///< a folder's other `.log` files, which may be a mod's
};

/// Of a folder, the `.ADM` files, and the script and crash logs. A named file is known by its name, or else by holding
/// a stack.
ServerLogs server_logs_under(std::span<const std::filesystem::path> paths);

}  // namespace stockade
