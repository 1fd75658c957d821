// A folder or an archive, addressed as Windows would: either kind of slash, and any letter case.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/input_error.hpp"

namespace stockade {

/// Paths are relative to the tree, with forward slashes and no `.` or `..`.
class FileTree {
public:
    virtual ~FileTree() = default;

    /// The path as it is stored, if it names a file in any letter case.
    virtual std::optional<std::string> find(const std::string& path) const = 0;
    /// Every file, sorted.
    virtual std::vector<std::string> list() const = 0;
    /// A remark for each link that the last `list` left out, and that leads to scripts, configs or archives.
    virtual std::vector<Diagnostic> links_left_out() const { return {}; }
    /// Throws InputError.
    virtual std::string read(const std::string& path, std::size_t bytes_max) const = 0;
    /// What messages call the file.
    virtual std::string name_of(const std::string& path) const = 0;
    /// The file on disk that holds it.
    virtual std::filesystem::path holder_of(const std::string& path) const = 0;
};

/// Nothing outside the folder is found, whether by `..` or by a link.
std::unique_ptr<FileTree> open_folder(const std::filesystem::path& folder);

struct ModFile {
    const FileTree* tree = nullptr;
    std::string path;

    std::string name() const { return tree->name_of(path); }
    bool operator==(const ModFile&) const = default;
};

}  // namespace stockade
