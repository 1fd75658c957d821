#include "base/temporary_folder.hpp"

#include <random>
#include <system_error>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "base/input_error.hpp"

namespace stockade {

TemporaryFolder::TemporaryFolder() {
    const std::filesystem::path parent = std::filesystem::temp_directory_path();
    std::random_device random;
    path_ = parent / fmt::format("stockade-{:08x}{:08x}", random(), random());
    if (std::error_code failure; !std::filesystem::create_directory(path_, failure)) {
        throw InputError({parent.string()}, "cannot make a temporary folder here: " + failure.message(),
                         "set TMPDIR (on Windows, TMP) to a folder that you can write to");
    }
    leftover_.emplace(path_.string());
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view bytes) {
    STOCKADE_ASSERT(std::filesystem::path(name).is_relative());
    // All that is here is ours, even a file that `write_file` would take for a server's log.
    std::filesystem::remove(path_ / name);
    write_file(path_ / name, bytes);
    return path_ / name;
}

}  // namespace stockade
