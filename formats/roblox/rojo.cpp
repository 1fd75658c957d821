#include "formats/roblox/rojo.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/mod/file_tree.hpp"
#include "formats/roblox/model_file.hpp"
#include "formats/roblox/rojo_json.hpp"
#include "formats/roblox/rojo_names.hpp"

namespace stockade::roblox {
namespace {

constexpr std::array<std::string_view, 2> default_project_names = {"default.project.json", "default.project.jsonc"};

struct IgnoreRule {
    std::string pattern;
    bool is_exception = false;
};

class ProjectReader {
public:
    ProjectReader(const std::filesystem::path& folder, bool keeps_properties) : disk_(open_folder(folder)) {
        tree().keeps_properties = keeps_properties;
        for (const std::string& file : disk_->list()) {
            files_.insert(file);
            for (std::string path = file; !path.empty(); path = folder_of(path))
                entries_[std::string(folder_of(path))].insert(path);
        }
    }

    Project from_project(const std::string& file) {
        const auto id = add_project(InstanceId::root, file);
        if (id && tree()[*id].class_name == "DataModel") {
            tree()[InstanceId::root].class_name = "DataModel";
            tree()[InstanceId::root].children = std::move(tree()[*id].children);
            for (const InstanceId service : tree()[InstanceId::root].children) {
                tree()[service].parent = InstanceId::root;
                // A service's `$path` may name a plain folder.
                if (tree()[service].class_name == "Folder") tree()[service].class_name = tree()[service].name;
            }
        }
        return std::move(project_);
    }

    Project from_folder(const std::string& name) {
        if (const auto id = add_path(InstanceId::root, "")) tree()[*id].name = name;
        return std::move(project_);
    }

private:
    InstanceTree& tree() { return project_.tree; }

    std::string read(const std::string& path, std::size_t bytes_max = text_file_bytes_max) {
        // A project can name one folder many times over.
        constexpr std::size_t project_bytes_max = 2048 * mebibyte;
        project_.files.push_back(disk_->holder_of(path));
        std::string bytes = disk_->read(path, bytes_max);
        bytes_read_ += bytes.size();
        if (bytes_read_ <= project_bytes_max) return bytes;
        throw InputError({disk_->name_of(path)}, "the project holds more than 2048 MiB, the limit",
                         "give a project file that names only BuildingSystem");
    }

    std::string read_text(const std::string& path) { return decode_text(read(path), disk_->name_of(path)); }
    Json read_json(const std::string& path) { return parse_rojo_json(read_text(path), disk_->name_of(path)); }

    std::optional<InstanceId> add_project(InstanceId parent, const std::string& file) {
        constexpr std::size_t projects_open_max = 16;
        const Json project = read_json(file);
        const Json& top = member_or_null(project, "tree");
        if (!top.is_object()) throw InputError({disk_->name_of(file)}, "this Rojo project has no \"tree\"", "add one");
        if (open_projects_.size() == projects_open_max || std::ranges::count(open_projects_, file) > 0) {
            throw InputError({disk_->name_of(file)}, "this project includes itself, or lies more than 16 projects deep",
                             "make each \"$path\" name a folder or a file that does not lead back to it");
        }
        open_projects_.push_back(file);
        const std::size_t outer_patterns = ignored_.size();
        for (const Json& pattern : member_or_null(project, "globIgnorePaths")) {
            if (!pattern.is_string()) continue;
            const std::string text = pattern.get<std::string>();
            const bool is_exception = text.starts_with('!');
            for (const std::string& each : glob_alternatives(text.substr(is_exception ? 1 : 0)))
                ignored_.push_back({path_in(folder_of(file), each), is_exception});
        }
        const auto id = add_node(parent, member_as<std::string>(project, "name").value_or("project"), top, file);
        ignored_.resize(outer_patterns);
        open_projects_.pop_back();
        return id;
    }

    std::optional<InstanceId> add_node(InstanceId parent, const std::string& name, const Json& node,
                                       const std::string& file) {
        const Json& given = member_or_null(node, "$path");
        const Json& written = given.is_object() ? member_or_null(given, "optional") : given;
        std::optional<InstanceId> id;
        if (written.is_string()) {
            const auto& text = written.get_ref<const std::string&>();
            const auto path = text.starts_with('/') ? std::nullopt : join_path(folder_of(file), text);
            if (path) id = add_path(parent, as_stored(*path));
            if (!id && given.is_string()) project_.absent_paths.push_back(text);
        }
        // A service needs no class, since its name is that.
        if (!id)
            id = tree().add(parent, {.class_name = written.is_string() ? "Folder" : name, .is_partial = true},
                            disk_->name_of(file));
        if (member_as<bool>(node, "$ignoreUnknownInstances") == true) tree()[*id].is_partial = true;
        set_attributes(tree()[*id], member_or_null(node, "$attributes"));
        tree()[*id].name = name;
        if (const auto class_name = member_as<std::string>(node, "$className")) tree()[*id].class_name = *class_name;
        set_properties(tree()[*id], member_or_null(node, "$properties"), disk_->name_of(file));
        for (const auto& member : node.items()) {
            if (!member.key().starts_with('$') && member.value().is_object())
                add_node(*id, member.key(), member.value(), file);
        }
        return id;
    }

    /// A project that is made on Windows may name its paths in any letter case.
    std::string as_stored(const std::string& path) const {
        if (entries_.contains(path)) return path;
        const auto folder =
            std::ranges::find_if(entries_, [&](const auto& entry) { return equals_ignoring_case(entry.first, path); });
        return folder == entries_.end() ? disk_->find(path).value_or(path) : folder->first;
    }

    std::optional<InstanceId> add_path(InstanceId parent, const std::string& path) {
        if (entries_.contains(path)) return add_folder(parent, path);
        const auto name = files_.contains(path) ? parse_file_name(path) : std::nullopt;
        const auto id = name ? add_file(parent, path, name->kind) : std::nullopt;
        if (!id || name->kind == FileKind::project) return id;
        tree()[*id].name = file_name_of(name->stem);
        apply_meta(*id, name->stem);
        return id;
    }

    std::optional<InstanceId> add_folder(InstanceId parent, const std::string& folder) {
        for (const std::string_view name : default_project_names) {
            const std::string nested = path_in(folder, name);
            if (files_.contains(nested) && (open_projects_.empty() || open_projects_.back() != nested))
                return add_project(parent, nested);
        }
        const std::set<std::string>& entries = entries_.at(folder);
        const auto init = std::ranges::find_if(entries, [&](const std::string& path) {
            const auto name = parse_file_name(path);
            return name && file_name_of(name->stem) == "init" &&
                   (name->kind == FileKind::module || name->kind == FileKind::script ||
                    name->kind == FileKind::local_script);
        });
        const InstanceId id =
            init == entries.end() ? tree().add(parent, {"Folder"}, disk_->name_of(folder)) : *add_path(parent, *init);
        tree()[id].name = file_name_of(folder);
        if (init == entries.end()) apply_meta(id, path_in(folder, "init"));
        for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
            const bool is_open = std::ranges::count(open_projects_, *entry) > 0;
            if (entry != init && !is_open && !is_ignored(*entry)) add_path(id, *entry);
        }
        return id;
    }

    /// The last pattern that matches decides.
    bool is_ignored(const std::string& path) const {
        const auto last = std::find_if(ignored_.rbegin(), ignored_.rend(),
                                       [&](const IgnoreRule& rule) { return matches_glob(path, rule.pattern); });
        return last != ignored_.rend() && !last->is_exception;
    }

    std::optional<InstanceId> add_file(InstanceId parent, const std::string& path, FileKind kind) {
        const std::string file = disk_->name_of(path);
        switch (kind) {
            case FileKind::project: return add_project(parent, path);
            case FileKind::json_model: return add_json_model(tree(), parent, read_json(path), file);
            case FileKind::local_script: return tree().add(parent, {"LocalScript"}, file);
            case FileKind::script:
                return tree().add(parent,
                                  {.class_name = "Script",
                                   .text = tree().keeps_properties ? read_text(path) : "",
                                   .is_whole_file = true},
                                  file);
            case FileKind::text:
                return tree().add(parent, {.class_name = "StringValue", .text = read_text(path)}, file);
            case FileKind::module:
            case FileKind::json: {
                std::string text = kind == FileKind::module ? read_text(path) : json_module(read_json(path));
                return tree().add(parent,
                                  {.class_name = "ModuleScript", .text = std::move(text), .is_whole_file = true}, file);
            }
            case FileKind::model: return add_one_model(parent, path);
            case FileKind::meta: break;
        }
        return std::nullopt;
    }

    InstanceId add_one_model(InstanceId parent, const std::string& path) {
        const std::size_t before = tree()[parent].children.size();
        add_model(tree(), parent, read(path, model_file_bytes_max), disk_->name_of(path));
        const std::size_t added = tree()[parent].children.size() - before;
        if (added == 1) return tree()[parent].children.back();
        throw InputError(
            {disk_->name_of(path)},
            fmt::format("this model has {} at its top, and Rojo takes only one", counted(added, "instance")),
            "save each on its own, or save the folder that holds them");
    }

    void apply_meta(InstanceId id, const std::string& stem) {
        for (const std::string& path : {stem + ".meta.json", stem + ".meta.jsonc"}) {
            if (!files_.contains(path)) continue;
            const Json meta = read_json(path);
            const Json& class_name = either_case_member(meta, "className");
            if (class_name.is_string() && tree()[id].class_name == "Folder")
                tree()[id].class_name = class_name.get<std::string>();
            set_properties(tree()[id], either_case_member(meta, "properties"), disk_->name_of(path));
            set_attributes(tree()[id], either_case_member(meta, "attributes"));
            if (member_as<bool>(meta, "ignoreUnknownInstances") == true) tree()[id].is_partial = true;
        }
    }

    std::unique_ptr<FileTree> disk_;
    std::set<std::string> files_;
    std::map<std::string, std::set<std::string>> entries_;  ///< the paths in each folder
    std::vector<std::string> open_projects_;
    std::vector<IgnoreRule> ignored_;
    std::size_t bytes_read_ = 0;
    Project project_;
};

}  // namespace

bool is_project_file(const std::filesystem::path& file) {
    const auto name = parse_file_name(file.filename().string());
    return name && name->kind == FileKind::project;
}

std::optional<std::filesystem::path> project_file_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found = paths_in(folder);
    std::erase_if(found, std::not_fn(is_project_file));
    for (const std::string_view name : default_project_names) {
        if (std::ranges::count(found, folder / name) > 0) return folder / name;
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

Project read_project(const std::filesystem::path& path, bool keeps_properties) {
    if (is_project_file(path))
        return ProjectReader(path.parent_path(), keeps_properties).from_project(path.filename().string());
    std::error_code leaves_no_name;
    return ProjectReader(path, keeps_properties).from_folder(canonical(path, leaves_no_name).filename().string());
}

}  // namespace stockade::roblox
