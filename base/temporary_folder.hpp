#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/leftovers.hpp"

namespace stockade {

/// A fresh folder, removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Writes a file, making the folders above it, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes);

private:
    std::filesystem::path path_;
    std::optional<Leftover> leftover_;
};

}  // namespace stockade
