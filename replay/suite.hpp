#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace stockade {

/// A suite of nothing must not pass, but a corpus may start empty.
enum class EmptyFolder : bool { refused, allowed };

/// Each path that is a file, and for each folder the `.scenario` and `.stlog` files under it, in order of name.
std::vector<std::filesystem::path> logs_under(std::span<const std::filesystem::path> paths,
                                              EmptyFolder empty = EmptyFolder::refused);

}  // namespace stockade
