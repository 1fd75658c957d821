#include "formats/lua/module_files.hpp"

#include <optional>
#include <string>

#include "base/paths.hpp"
#include "base/text_encoding.hpp"
#include "formats/lua/sandbox.hpp"
#include "formats/mod/file_tree.hpp"

namespace stockade {
namespace {

constexpr std::string_view folder_instance = "folder";

lua::Script script_from(const std::filesystem::path& file, std::filesystem::path within_folder) {
    within_folder = within_folder.stem() == "init" ? within_folder.parent_path() : within_folder.replace_extension();
    std::string path(folder_instance);
    if (!within_folder.empty()) path += "/" + within_folder.generic_string();
    return {file.string(), decode_text(read_file(file), file.string()), path};
}

/// Roblox's names are case-sensitive.
std::optional<std::string> module_file_at(const FileTree& tree, std::string_view path) {
    for (const char* ending : {".luau", ".lua", "/init.luau", "/init.lua"}) {
        const auto file = join_path("", std::string(path) + ending);
        if (file && tree.find(*file) == file) return file;
    }
    return std::nullopt;
}

/// Where the game puts the folder is not known, so of a path from `game` the longest end that fits is taken.
std::optional<std::string> module_file_for(const FileTree& tree, std::string_view path) {
    if (path.starts_with(folder_instance)) return module_file_at(tree, path.substr(folder_instance.size()));
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
        if (auto file = module_file_at(tree, path.substr(slash))) return file;
    }
    return std::nullopt;
}

}  // namespace

TileTable run_tile_table_file(const std::filesystem::path& file, const std::filesystem::path& folder,
                              std::vector<std::filesystem::path>& files) {
    const std::unique_ptr<FileTree> tree = open_folder(folder);
    const auto find = [&](const std::string& path) -> std::optional<lua::Script> {
        const auto found = module_file_for(*tree, path);
        if (!found) return std::nullopt;
        return script_from(files.emplace_back(tree->holder_of(*found)), *found);
    };
    return lua::run_tile_table(script_from(file, folder.empty() ? file : file.lexically_relative(folder)), find);
}

}  // namespace stockade
