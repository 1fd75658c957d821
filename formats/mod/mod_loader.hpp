// DayZ mods, from the files and folders that a user names to their part of a LoadedContent.
#pragma once

#include <deque>
#include <filesystem>
#include <list>
#include <memory>
#include <vector>

#include "formats/config/config_file.hpp"
#include "formats/config/resolve.hpp"
#include "formats/load_content.hpp"
#include "formats/mod/addon_order.hpp"
#include "formats/mod/mod_files.hpp"
#include "formats/mod/model_finder.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade {

class ModLoader {
public:
    ModLoader(const ContentPaths& paths, LoadedContent& content);

    /// Takes every addon in a folder, and returns all the folder's files.
    std::vector<std::filesystem::path> add_folder(const std::filesystem::path& folder, bool is_judged);
    /// A config, as text or binarised, a PBO, a script or a stringtable.
    void add_file(const std::filesystem::path& file, bool is_judged);
    void add_text(config::Source source, bool is_judged);

    /// Reads, orders and resolves all that was added.
    void finish(bool judges_all);

private:
    /// One path that the user named.
    struct Mod {
        bool is_judged = false;
        bool has_scripts = false;
    };

    struct Addon {
        ModFile config;
        const Mod* mod = nullptr;
        bool is_packed = false;
        config::ConfigFile parsed;
        std::size_t position = 0;  ///< in `order_`
    };

    void add_tree(const FileTree& tree, const std::vector<std::string>& paths, Mod& mod, bool is_packed);
    void add_pbo(const std::filesystem::path& file, Mod& mod);
    void add_companion(const ModFile& file, Mod& mod);

    void read_configs();
    config::Resolved merge(config::ClassTree& tree);
    void keep_remarks_on_judged(const config::ClassTree& tree, const std::vector<Diagnostic>& warnings);
    config::Resolved merge_all_that_can_be(config::ClassTree& tree);
    void describe(const config::Entry& root, config::Resolved& resolved, bool judges_all);
    const Addon* addon_of(const config::Place& place) const;

    bool are_rivals(const config::Place& earlier, const config::Place& later) const;

    /// Without a config the content is wrong, so it is an error unless the user is told and wants the rest.
    void report_unreadable_config(const InputError& error);
    /// Without a model, a script or a stringtable, only some lints are lost.
    void report_unreadable_companion(const InputError& error);

    LoadedContent& content_;
    bool stock_;
    bool keeps_going_;
    bool lost_script_ = false;
    config::ConfigFile stock_config_;
    ModFiles files_;
    ModelFinder models_;
    std::shared_ptr<Scripts> scripts_ = std::make_shared<Scripts>();
    std::shared_ptr<std::vector<ScriptText>> script_texts_ = std::make_shared<std::vector<ScriptText>>();
    std::deque<Mod> mods_;
    std::list<Addon> addons_;
    AddonOrder order_;
};

}  // namespace stockade
