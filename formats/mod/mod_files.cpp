#include "formats/mod/mod_files.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/config/binarised.hpp"
#include "formats/config/parser.hpp"

namespace stockade {
namespace {

constexpr std::size_t path_bytes_max = 4096;

std::optional<ModFile> find_under(const ModFile& folder, std::string_view path) {
    const std::optional<std::string> joined = join_path(folder.path, path);
    std::optional<std::string> found = joined ? folder.tree->find(*joined) : std::nullopt;
    if (!found) return std::nullopt;
    return ModFile{folder.tree, std::move(*found)};
}

}  // namespace

bool is_stock_path(std::string_view game_path) {
    return to_lower(join_path("", game_path).value_or("")).starts_with("dz/");
}

bool is_prefix_file(std::string_view path) {
    const std::string name = to_lower(file_name_of(path));
    return name.starts_with("$pboprefix$") || name == "$prefix$";
}

bool is_config_in_use(const FileTree& tree, std::string_view path, bool is_packed) {
    const std::string_view name = file_name_of(path);
    const std::string_view preferred = is_packed ? "config.bin" : "config.cpp";
    if (equals_ignoring_case(name, preferred)) return true;
    return equals_ignoring_case(name, is_packed ? "config.cpp" : "config.bin") &&
           !find_under({&tree, std::string(folder_of(path))}, preferred);
}

const FileTree& ModFiles::add(std::unique_ptr<FileTree> tree) { return *trees_.emplace_back(std::move(tree)); }

void ModFiles::mount(std::string_view prefix, ModFile folder) {
    STOCKADE_ASSERT(folder.tree != nullptr);
    const std::string path = join_path("", prefix).value_or("");
    if (!path.empty()) mounts_.push_back({path + "/", std::move(folder)});
}

std::optional<ModFile> ModFiles::find(std::string_view game_path, const ModFile& config) const {
    const std::string path = game_path.size() > path_bytes_max ? "" : join_path("", game_path).value_or("");
    for (const Mount& mount : mounts_) {
        if (!equals_ignoring_case(path.substr(0, mount.prefix.size()), mount.prefix)) continue;
        if (auto found = find_under(mount.folder, path.substr(mount.prefix.size()))) return found;
    }

    std::vector<ModFile> folders;
    for (std::string_view folder = config.path; !folder.empty();) {
        folder = folder_of(folder);
        folders.push_back({config.tree, std::string(folder)});
    }
    for (const auto& tree : trees_) folders.push_back({tree.get()});

    const bool is_stock = is_stock_path(path);
    for (std::string_view suffix = path; !suffix.empty();) {
        for (const ModFile& folder : folders) {
            auto found = find_under(folder, suffix);
            if (found && found != config) return found;
        }
        const std::size_t slash = suffix.find('/');
        suffix = is_stock || slash == std::string_view::npos ? "" : suffix.substr(slash + 1);
    }
    return std::nullopt;
}

// A relative path may lead out of its own tree only into another one.
std::optional<ModFile> ModFiles::find_beside(std::string_view path, const ModFile& includer) const {
    const std::string folder(folder_of(includer.path));
    if (join_path(folder, path)) return find_under({includer.tree, folder}, path);
    const auto absolute = [](const ModFile& file) {
        return join_path("", std::filesystem::absolute("." / file.tree->holder_of(file.path)).string()).value_or("");
    };
    const std::string target = join_path(folder_of(absolute(includer)), path).value_or("");
    for (const auto& tree : trees_) {
        const std::string top = absolute({tree.get()}) + "/";
        if (!target.starts_with(top)) continue;
        if (auto found = find_under({tree.get()}, target.substr(top.size()))) return found;
    }
    return std::nullopt;
}

std::string ModFiles::read(const ModFile& file, std::size_t bytes_max) {
    STOCKADE_ASSERT(file.tree != nullptr);
    files_read_.insert(file.tree->holder_of(file.path));
    return file.tree->read(file.path, bytes_max);
}

config::ConfigFile ModFiles::read_config(const ModFile& file) {
    std::string bytes = read(file);
    if (config::is_binarised(bytes)) return config::read_binarised({file.name(), std::move(bytes)});

    std::map<std::string, ModFile> included = {{file.name(), file}};
    std::vector<Diagnostic> absent_headers;
    const auto read_include = [&](std::string_view path, const config::Place& place) -> config::Source {
        std::optional<ModFile> found;
        if (!path.starts_with('\\')) found = find_beside(path, included.at(place.source->name));
        if (!found) found = find(path, file);
        if (!found && is_stock_path(path)) {
            warn(absent_headers, place,
                 fmt::format("the game's header {} is not at hand, so its macros are unknown", path),
                 "if the config uses them, name the folder that holds DZ with --include-root");
            return {std::string(path)};
        }
        if (!found) {
            place.fail(fmt::format("cannot find the included file {} in the folders given", path),
                       "correct the path, or name a folder that holds the file with --include-root");
        }
        included.emplace(found->name(), *found);
        return {found->name(), decode_text(read(*found), found->name())};
    };
    config::ConfigFile parsed =
        config::parse_config({file.name(), decode_text(std::move(bytes), file.name())}, read_include);
    parsed.warnings.insert(parsed.warnings.begin(), absent_headers.begin(), absent_headers.end());
    return parsed;
}

}  // namespace stockade
