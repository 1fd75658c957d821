#include "formats/mod/mod_loader.hpp"

#include <utility>

#include "core/text.hpp"
#include "formats/config/parser.hpp"
#include "formats/config/resolve.hpp"
#include "formats/config/stock.hpp"
#include "formats/text_encoding.hpp"

namespace stockade {

ModLoader::ModLoader(const ContentPaths& paths, LoadedContent& content) : content_(content), stock_(paths.stock) {
    if (stock_) content_.strings = config::stock_strings();
    for (const std::filesystem::path& root : paths.include_roots) files_.add(open_folder(root));
}

std::vector<std::filesystem::path> ModLoader::add_folder(const std::filesystem::path& folder, bool is_judged) {
    const FileTree& tree = files_.add(open_folder(folder));
    std::vector<std::filesystem::path> all;
    for (const std::string& path : tree.list()) {
        if (equals_ignoring_case(file_name_of(path), "config.cpp")) addons_.push_back({{&tree, path}, is_judged});
        all.push_back(tree.holder_of(path));
    }
    return all;
}

void ModLoader::add_file(const std::filesystem::path& file, bool is_judged) {
    addons_.push_back({{&files_.add(open_folder(file.parent_path())), file.filename()}, is_judged});
}

void ModLoader::add_text(config::Source source, bool is_judged) {
    source.text = decode_text(std::move(source.text));
    addons_.push_back({{}, is_judged, config::parse_config(std::move(source))});
}

void ModLoader::finish(bool judges_all) {
    config::ClassTree tree;
    if (stock_) tree.add(config::stock_config(), false, content_.warnings);
    for (Addon& addon : addons_) {
        if (addon.config.tree != nullptr) addon.parsed = files_.read_config(addon.config);
        tree.add(std::move(addon.parsed), addon.is_judged, content_.warnings);
        content_.default_rules = RuleSet::dayz_1_29;
    }
    config::Resolved resolved = config::resolve(tree.link(), content_.warnings);
    for (const config::ResolvedType& type : resolved.types) {
        if ((type.is_judged || judges_all) && !type.is_abstract) {
            content_.judged_structures.emplace_back(type.entry->name());
        }
    }
    resolved.spec.tiles = std::move(content_.spec.tiles);
    content_.spec = std::move(resolved.spec);
    content_.files.insert(content_.files.end(), files_.files_read().begin(), files_.files_read().end());
}

}  // namespace stockade
