#include "formats/mod/script_folders.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace stockade::enforce {
namespace {

struct ModulePlaces {
    Module module;
    std::string_view folder;
    std::string_view config_class;
};

constexpr std::array<ModulePlaces, 5> modules = {{{Module::core, "/1_core/", "engineScriptModule"},
                                                  {Module::game_library, "/2_gamelib/", "gameLibScriptModule"},
                                                  {Module::game, "/3_game/", "gameScriptModule"},
                                                  {Module::world, "/4_world/", "worldScriptModule"},
                                                  {Module::mission, "/5_mission/", "missionScriptModule"}}};

const config::Node* node_named(std::span<const config::Node> nodes, std::string_view name) {
    const auto found =
        std::ranges::find_if(nodes, [&](const config::Node& node) { return equals_ignoring_case(node.name, name); });
    return found == nodes.end() ? nullptr : &*found;
}

std::span<const config::Node> members_of(std::span<const config::Node> nodes, std::string_view name) {
    const config::Node* const found = node_named(nodes, name);
    return found == nullptr ? std::span<const config::Node>() : found->children;
}

std::string_view text_in(std::span<const config::Node> nodes, std::string_view name) {
    const config::Node* const found = node_named(nodes, name);
    return found == nullptr ? std::string_view() : found->text;
}

/// The module that a script's folder is named for, as most are.
const ModulePlaces* module_by_folder(const GameFile& script) {
    const auto* const found = std::ranges::find_if(
        modules, [&](const ModulePlaces& places) { return script.key.find(places.folder) != std::string::npos; });
    return found == modules.end() ? nullptr : found;
}

bool lies_under(std::string_view file, std::string_view path) {
    return file.starts_with(path) && (file.size() == path.size() || file[path.size()] == '/');
}

/// A mod's folder may also hold plugins for the game's editor and a mission's script, which no module loads.
bool is_for_a_module(const GameFile& script) {
    const std::string path = "/" + to_lower(script.file.path);
    return path.find("/workbench/") == std::string::npos && path.find("/editor/plugins/") == std::string::npos &&
           !path.ends_with("/init.c");
}

/// One class of a mod's `CfgMods`.
struct DeclaredMod {
    Addon addon;
    std::span<const config::Node> definitions;
    bool is_server_only = false;
};

/// One entry of a `files[]`.
struct NamedPath {
    Addon addon;
    const config::Node* written = nullptr;
    const ModulePlaces* places = nullptr;
    std::string path;                      ///< in lower case, from a slash
    std::vector<const GameFile*> scripts;  ///< of its own mod, that it leads to
};

class ScriptOrderer {
public:
    ScriptOrderer(std::span<const GameFile> scripts, std::span<const Addon> addons) : scripts_(scripts) {
        for (const GameFile& script : scripts) {
            if (!script.is_in_a_mod()) continue;
            by_path_.emplace(script.key, &script);
            if (!script.game_path.empty()) by_path_.emplace("/" + to_lower(script.game_path), &script);
        }
        for (const Addon& addon : addons) {
            if (addon.file->is_in_a_mod()) last_addon_of_mod_[addon.file->mod] = &addon - addons.data();
            for (const config::Node& mod : members_of(addon.config->nodes, "CfgMods")) declare(addon, mod);
        }
    }

    LoadOrder finish() {
        for (const ModulePlaces& places : modules) {
            in_this_module_.clear();
            add_by_folder(places, true);
            for (const DeclaredMod& mod : declared_) {
                const std::size_t first = order_.scripts.size();
                for (const config::Node& path : members_of(members_of(mod.definitions, places.config_class), "files")) {
                    add_named(mod.addon, path, places);
                }
                const auto own = std::span(order_.scripts).subspan(first);
                if (mod.is_server_only) order_.server_only.insert(own.begin(), own.end());
            }
            add_by_folder(places, false);
            order_.modules.resize(order_.scripts.size(), places.module);
        }
        put_shared_scripts_first();
        check_paths();
        return std::move(order_);
    }

private:
    void declare(const Addon& addon, const config::Node& mod) {
        order_.symbols.emplace_back(mod.name);
        for (const config::Node& symbol : members_of(mod.children, "defines")) order_.symbols.emplace_back(symbol.text);
        if (!addon.file->is_in_a_mod()) return;
        const std::span<const config::Node> definitions = members_of(mod.children, "defs");
        declared_.push_back({addon, definitions, equals_ignoring_case(text_in(mod.children, "type"), "servermod")});
        const std::string_view entry = text_in(members_of(definitions, "gameScriptModule"), "value");
        if (!entry.empty()) order_.game_entry = entry;
        if (!definitions.empty()) mods_with_modules_.insert(addon.file->mod);
    }

    // A script that several modules load holds a mod's `#define`s. Its author arranges for it to load early, often by
    // the name of its archive, which a working folder does not tell.
    void put_shared_scripts_first() {
        std::map<const GameFile*, std::size_t> loads;
        for (const GameFile* script : order_.scripts) ++loads[script];
        const auto is_early = [&](const GameFile* script) { return !script->is_in_a_mod() || loads[script] > 1; };
        for (const ModulePlaces& places : modules) {
            const auto turn = std::ranges::equal_range(order_.modules, places.module);
            std::ranges::stable_partition(
                std::span(order_.scripts).subspan(turn.begin() - order_.modules.begin(), turn.size()), is_early);
        }
    }

    void add(const GameFile& script) {
        added_.insert(&script);
        if (in_this_module_.insert(&script).second) order_.scripts.push_back(&script);
    }

    void add_by_folder(const ModulePlaces& places, bool is_game) {
        for (const GameFile& script : scripts_) {
            if (script.is_in_a_mod() == is_game || mods_with_modules_.contains(script.mod)) continue;
            const bool is_in_the_folder = is_game
                                              ? script.key.find(places.folder) == std::string_view("/scripts").size()
                                              : module_by_folder(script) == &places;
            if (is_in_the_folder) add(script);
        }
    }

    void add_named(const Addon& addon, const config::Node& written, const ModulePlaces& module) {
        const std::string path = "/" + to_lower(join_path("", written.text).value_or(""));
        if (path == "/") return;
        const std::size_t first = order_.scripts.size();
        named_.push_back({addon, &written, &module, path, add_own(path, addon)});
        // Every working folder has such a path, so it is nobody's own.
        const auto is_its_start = [&](const ModulePlaces& places) { return (path + "/").starts_with(places.folder); };
        if (path.starts_with("/scripts/") || std::ranges::any_of(modules, is_its_start)) return;
        add_replacements(path + "/", addon, first);
    }

    // A working folder often lacks the first steps of its game path, so ever shorter ends of the path are tried,
    // under the config's folder and those above it.
    std::vector<const GameFile*> add_own(const std::string& path, const Addon& addon) {
        if (auto found = add_under(path, addon); !found.empty()) return found;
        for (std::size_t from = 0; from != std::string::npos; from = path.find('/', from + 1)) {
            for (std::string_view folder = addon.file->key; !folder.empty();) {
                folder = folder_of(folder);
                if (auto found = add_under(std::string(folder) + path.substr(from), addon); !found.empty())
                    return found;
            }
        }
        return {};
    }

    // A later mod may ship files under this one's game path. They join the folder, and replace those of their names.
    void add_replacements(const std::string& folder, const Addon& addon, std::size_t first) {
        for (const GameFile& script : scripts_) {
            if (!script.is_in_a_mod() || script.mod == addon.file->mod) continue;
            const std::size_t at = turn_of(script) > turn_of(*addon.file) ? script.key.find(folder) : std::string::npos;
            if (at == std::string::npos || !in_this_module_.insert(&script).second) continue;
            added_.insert(&script);
            const std::string_view name = std::string_view(script.key).substr(at + folder.size() - 1);
            const auto in_folder = std::span(order_.scripts).subspan(first);
            const auto replaced =
                std::ranges::find_if(in_folder, [&](const GameFile* other) { return other->key.ends_with(name); });
            (replaced == in_folder.end() ? order_.scripts.emplace_back() : *replaced) = &script;
        }
    }

    /// Orders mods as they load. One with no config comes after those of its author that have one.
    std::pair<Author, std::size_t> turn_of(const GameFile& file) const {
        const auto found = last_addon_of_mod_.find(file.mod);
        return {file.author, found == last_addon_of_mod_.end() ? SIZE_MAX : found->second};
    }

    std::vector<const GameFile*> add_under(const std::string& path, const Addon& addon) {
        std::set<const GameFile*> found;  // in the order of `scripts_`
        for (auto at = by_path_.lower_bound(path); at != by_path_.end() && at->first.starts_with(path); ++at) {
            if (at->second->mod == addon.file->mod && lies_under(at->first, path)) found.insert(at->second);
        }
        for (const GameFile* script : found) add(*script);
        return {found.begin(), found.end()};
    }

    // Published mods often name a folder that they do not ship. That is harmless, unless it leaves scripts unloaded.
    void check_paths() {
        std::vector<const GameFile*> unloaded;
        for (const GameFile& script : scripts_) {
            const bool is_wanted = script.author == Author::judged && !script.is_duplicate && is_for_a_module(script);
            if (is_wanted && !added_.contains(&script)) unloaded.push_back(&script);
        }
        std::set<const GameFile*> explained;
        for (const NamedPath& named : named_) {
            if (named.addon.file->author != Author::judged) continue;
            check_prefix(named);
            if (!named.scripts.empty() || leads_into_another_mod(named)) continue;
            std::vector<const GameFile*> meant = unloaded;
            std::erase_if(meant, [&](const GameFile* script) { return !could_be_meant_by(named, *script); });
            if (!meant.empty())
                report_wrong_path(
                    named, fmt::format("name the folder of {}, which nothing loads", meant.front()->file.name()));
            explained.insert(meant.begin(), meant.end());
        }
        // Beside scripts that do load, one outside any module's folder is a leftover, and was never meant to.
        std::set<std::size_t> loading_mods;
        for (const GameFile* script : added_) loading_mods.insert(script->mod);
        std::erase_if(unloaded, [&](const GameFile* script) {
            return explained.contains(script) ||
                   (loading_mods.contains(script->mod) && module_by_folder(*script) == nullptr);
        });
        note_never_loaded(unloaded);
    }

    // `add_own` forgives a wrong start, so that the scripts are still checked. The game does not.
    void check_prefix(const NamedPath& named) {
        const auto may_be_there = [&](const GameFile* script) {
            const std::string seen = "/" + to_lower(script->game_path);
            return script->game_path.empty() ||
                   std::ranges::any_of(named_, [&](const NamedPath& any) { return lies_under(seen, any.path); });
        };
        if (named.scripts.empty() || std::ranges::any_of(named.scripts, may_be_there)) return;
        report_wrong_path(
            named, fmt::format("start it with the addon's prefix: the game sees {}", named.scripts.front()->game_path));
    }

    void report_wrong_path(const NamedPath& named, std::string fix) {
        order_.wrong_paths.push_back(
            {named.written->place.location(),
             fmt::format(R"(the path "{}" in files[] leads to no script)", named.written->text), std::move(fix)});
    }

    bool leads_into_another_mod(const NamedPath& named) const {
        return std::ranges::any_of(added_, [&](const GameFile* script) {
            return script->is_in_a_mod() && script->mod != named.addon.file->mod &&
                   script->key.find(named.path + "/") != std::string::npos;
        });
    }

    static bool could_be_meant_by(const NamedPath& named, const GameFile& script) {
        const ModulePlaces* const module = module_by_folder(script);
        if (script.mod != named.addon.file->mod || (module != nullptr && module != named.places)) return false;
        return lies_under(script.key, folder_of(named.addon.file->key));
    }

    void note_never_loaded(const std::vector<const GameFile*>& unloaded) {
        std::set<std::size_t> noted;
        for (const GameFile* script : unloaded) {
            if (!noted.insert(script->mod).second) continue;
            const auto count = static_cast<std::size_t>(std::ranges::count(unloaded, script->mod, &GameFile::mod));
            order_.never_loaded.push_back({{script->file.name()},
                                           fmt::format("{} that no module loads", counted(count, "script")),
                                           "name its folder in a files[] of CfgMods, or remove it"});
        }
        for (const NamedPath& named : named_) {
            const GameFile& config = *named.addon.file;
            if (config.author != Author::judged || std::ranges::count(scripts_, config.mod, &GameFile::mod) > 0)
                continue;
            if (leads_into_another_mod(named) || !noted.insert(config.mod).second) continue;
            order_.never_loaded.push_back(
                {named.written->place.location(), "the scripts that files[] names, of which the mod has none",
                 "give the folder that holds both the config and the scripts, or remove the path"});
        }
    }

    std::span<const GameFile> scripts_;
    std::multimap<std::string, const GameFile*> by_path_;  ///< the mods' scripts, by their keys and their game paths
    std::vector<DeclaredMod> declared_;
    std::set<std::size_t> mods_with_modules_;
    std::map<std::size_t, std::size_t> last_addon_of_mod_;
    std::vector<NamedPath> named_;
    std::set<const GameFile*> added_;
    std::set<const GameFile*> in_this_module_;
    LoadOrder order_;
};

}  // namespace

LoadOrder order_scripts(std::span<const GameFile> scripts, std::span<const Addon> addons) {
    return ScriptOrderer(scripts, addons).finish();
}

}  // namespace stockade::enforce
