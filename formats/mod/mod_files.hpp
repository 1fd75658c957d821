// The folders and archives that the user named, and how the game's paths lead into them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/config/config_file.hpp"
#include "formats/mod/file_tree.hpp"

namespace stockade {

/// What lies under `\DZ` is the game's own, and a mod's file of the same name is another file.
bool is_stock_path(std::string_view game_path);

/// Whether it is a `$PBOPREFIX$`, in any of its spellings.
bool is_prefix_file(std::string_view path);

/// Whether it is the config of its folder. Of a config in both forms, the game takes the binarised one; but in a
/// working folder that one may be stale.
bool is_config_in_use(const FileTree& tree, std::string_view path, bool is_packed);

class ModFiles {
public:
    const FileTree& add(std::unique_ptr<FileTree> tree);
    /// Says that the game sees `folder` at `prefix`.
    void mount(std::string_view prefix, ModFile folder);

    /// The file at a game path such as `\prefix\addon\file`: by a known prefix, or else by the path's longest suffix
    /// under the folder of `config`, a folder above that, or the top of any tree.
    std::optional<ModFile> find(std::string_view game_path, const ModFile& config) const;

    /// Throws InputError.
    std::string read(const ModFile& file, std::size_t bytes_max = text_file_bytes_max);
    /// A config, as text with its includes or binarised. Throws InputError.
    config::ConfigFile read_config(const ModFile& file);

    const std::set<std::filesystem::path>& files_read() const { return files_read_; }

private:
    struct Mount {
        std::string prefix;
        ModFile folder;
    };

    std::optional<ModFile> find_beside(std::string_view path, const ModFile& includer) const;

    std::vector<std::unique_ptr<FileTree>> trees_;
    std::vector<Mount> mounts_;
    std::set<std::filesystem::path> files_read_;
};

}  // namespace stockade
