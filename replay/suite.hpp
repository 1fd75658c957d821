#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace stockade {

/// Each path that is a file, and for each folder the `.scenario` and `.stlog` files under it, in order of name.
/// A folder with none is an InputError: a suite of nothing must not pass.
std::vector<std::filesystem::path> logs_under(std::span<const std::filesystem::path> paths);

}  // namespace stockade
