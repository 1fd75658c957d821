// PBO archives. Entries are read into memory one at a time, and their names never reach the file system.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "formats/mod/file_tree.hpp"

namespace stockade {

constexpr std::size_t pbo_index_bytes_max = 16 * mebibyte;

/// Where an archive's bytes come from. Most of an archive is textures, which need never be read.
struct PboSource {
    std::filesystem::path path;
    std::uint64_t size = 0;
    std::function<std::string(std::uint64_t offset, std::size_t count)> read;

    /// Throws InputError.
    static PboSource on_disk(const std::filesystem::path& path);
};

struct Pbo {
    std::unique_ptr<FileTree> tree;
    std::string prefix;   ///< where the game sees it
    std::string version;  ///< the revision of its source, which the game's own archives state
};

/// A property in the text file that stands for an unpacked archive's header, such as `$PBOPREFIX$`. The file holds
/// `key=value` lines, or the bare prefix. Empty if it is not there.
std::string pbo_property_in(std::string bytes, std::string_view key);

/// Throws InputError.
Pbo open_pbo(PboSource source);

}  // namespace stockade
