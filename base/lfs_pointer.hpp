// A checkout made without Git LFS holds a few lines of text in place of each large file. A reader that took them for
// the file would call it damaged.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/input_error.hpp"

namespace stockade {

constexpr std::size_t lfs_pointer_bytes_max = 1024;  // by its specification

/// Throws InputError if `start`, the first bytes of `file`, are those of a pointer.
inline void refuse_lfs_pointer(std::string_view start, const std::string& file) {
    if (!start.starts_with("version https://git-lfs")) return;
    throw InputError({file}, "this is a Git LFS pointer, and not the file that it stands for",
                     "run `git lfs pull`, or give actions/checkout `lfs: true`");
}

}  // namespace stockade
