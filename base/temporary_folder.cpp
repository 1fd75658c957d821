#include "base/temporary_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "base/files.hpp"
#include "base/input_error.hpp"

namespace stockade {

TemporaryFolder::TemporaryFolder() {
    const std::filesystem::path parent = std::filesystem::temp_directory_path();
    std::string pattern = parent / "stockade-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw InputError({parent}, "cannot make a temporary folder here: " + std::generic_category().message(errno),
                         "set TMPDIR to a folder that you can write to");
    }
    path_ = pattern;
    leftover_.emplace(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view bytes) {
    write_file(path_ / name, bytes);
    return path_ / name;
}

}  // namespace stockade
