// DayZ mods, from the files and folders that a user names to their part of a LoadedContent.
#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "formats/config/config_file.hpp"
#include "formats/load_content.hpp"
#include "formats/mod/mod_files.hpp"

namespace stockade {

class ModLoader {
public:
    ModLoader(const ContentPaths& paths, LoadedContent& content);

    /// Takes every addon in a folder, and returns all the folder's files.
    std::vector<std::filesystem::path> add_folder(const std::filesystem::path& folder, bool is_judged);
    /// A config, as text or binarised, or a PBO.
    void add_file(const std::filesystem::path& file, bool is_judged);
    void add_text(config::Source source, bool is_judged);

    /// Reads, orders and resolves all that was added.
    void finish(bool judges_all);

private:
    struct Addon {
        ModFile config;
        bool is_judged = false;
        config::ConfigFile parsed;
    };

    LoadedContent& content_;
    bool stock_;
    ModFiles files_;
    std::deque<Addon> addons_;
};

}  // namespace stockade
