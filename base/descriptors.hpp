// The few calls on files that differ between systems. Each fails as POSIX does, with -1 or false, and errno.
// A child process inherits none of these descriptors.
#pragma once

#include <filesystem>

namespace stockade {

int open_to_read(const std::filesystem::path& path);
/// For a device or a pipe.
int open_to_write(const std::filesystem::path& path);
/// The file starts empty, and may be renamed or removed while it is open.
int create_to_write(const std::filesystem::path& path);
int duplicate(int descriptor);

/// Whether `path` is a regular file, and the one that the descriptor has open.
bool is_open_on(int descriptor, const std::filesystem::path& path);

/// Waits until what was written is on the disk. Devices and pipes have nothing to wait for.
bool flush_to_disk(int descriptor);

bool is_lack_of_space(int error_number);

}  // namespace stockade
