#include "formats/mod/script_folders.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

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

std::span<const config::Node> members_of(std::span<const config::Node> nodes, std::string_view name) {
    const auto found =
        std::ranges::find_if(nodes, [&](const config::Node& node) { return equals_ignoring_case(node.name, name); });
    return found == nodes.end() ? std::span<const config::Node>() : found->children;
}

class ScriptOrderer {
public:
    ScriptOrderer(std::span<const GameFile> scripts, std::span<const Addon> addons) : scripts_(scripts) {
        for (const Addon& addon : addons) {
            if (!addon.file->is_in_a_mod()) continue;
            for (const config::Node& mod : members_of(addon.config->nodes, "CfgMods")) declare(addon, mod);
        }
    }

    LoadOrder finish() {
        for (const ModulePlaces& places : modules) {
            add_by_folder(places, true);
            for (const auto& [addon, definitions] : declared_) {
                for (const config::Node& path : members_of(members_of(definitions, places.config_class), "files")) {
                    add_named(addon, path.text);
                }
            }
            add_by_folder(places, false);
            order_.modules.resize(order_.scripts.size(), places.module);
        }
        return std::move(order_);
    }

private:
    void declare(const Addon& addon, const config::Node& mod) {
        order_.symbols.emplace_back(mod.name);
        for (const config::Node& symbol : members_of(mod.children, "defines")) order_.symbols.emplace_back(symbol.text);
        declared_.emplace_back(addon, members_of(mod.children, "defs"));
        for (const config::Node& member : members_of(declared_.back().second, "gameScriptModule")) {
            if (equals_ignoring_case(member.name, "value") && !member.text.empty()) order_.game_entry = member.text;
        }
        if (!declared_.back().second.empty()) mods_with_modules_.insert(addon.file->mod);
    }

    template <class Test>
    bool add_all(Test is_wanted) {
        bool is_found = false;
        for (const GameFile& script : scripts_) {
            if (!is_wanted(script)) continue;
            is_found = true;
            if (added_.insert(&script).second) order_.scripts.push_back(&script);
        }
        return is_found;
    }

    void add_by_folder(const ModulePlaces& places, bool is_game) {
        add_all([&](const GameFile& script) {
            if (script.is_in_a_mod() == is_game || mods_with_modules_.contains(script.mod)) return false;
            const std::size_t at = script.key.find(places.folder);
            return is_game ? at == std::string_view("/scripts").size() : at != std::string::npos;
        });
    }

    void add_named(const Addon& addon, std::string_view written) {
        const std::string path = "/" + to_lower(join_path("", written).value_or(""));
        if (path == "/") return;
        const std::size_t first = order_.scripts.size();
        add_own(path, addon);
        // Every working folder has such a path, so it is nobody's own.
        const auto is_its_start = [&](const ModulePlaces& places) { return (path + "/").starts_with(places.folder); };
        if (path.starts_with("/scripts/") || std::ranges::any_of(modules, is_its_start)) return;
        add_replacements(path + "/", addon, first);
    }

    // A working folder often lacks the first steps of its game path, so ever shorter ends of the path are tried,
    // under the config's folder and those above it.
    void add_own(const std::string& path, const Addon& addon) {
        if (add_under(path, addon)) return;
        for (std::size_t from = 0; from != std::string::npos; from = path.find('/', from + 1)) {
            for (std::string_view folder = addon.file->key; !folder.empty();) {
                folder = folder_of(folder);
                if (add_under(std::string(folder) + path.substr(from), addon)) return;
            }
        }
    }

    // A later mod may ship files under this one's game path. They join the folder, and replace those of their names.
    void add_replacements(const std::string& folder, const Addon& addon, std::size_t first) {
        for (const GameFile& script : scripts_) {
            const std::size_t at = script.mod > addon.file->mod ? script.key.find(folder) : std::string::npos;
            if (at == std::string::npos || !added_.insert(&script).second) continue;
            const std::string_view name = std::string_view(script.key).substr(at + folder.size() - 1);
            const auto in_folder = std::span(order_.scripts).subspan(first);
            const auto replaced =
                std::ranges::find_if(in_folder, [&](const GameFile* other) { return other->key.ends_with(name); });
            (replaced == in_folder.end() ? order_.scripts.emplace_back() : *replaced) = &script;
        }
    }

    bool add_under(const std::string& path, const Addon& addon) {
        return add_all([&](const GameFile& script) {
            return script.mod == addon.file->mod && script.key.starts_with(path) &&
                   (script.key.size() == path.size() || script.key[path.size()] == '/');
        });
    }

    std::span<const GameFile> scripts_;
    std::vector<std::pair<Addon, std::span<const config::Node>>> declared_;
    std::set<std::size_t> mods_with_modules_;
    std::set<const GameFile*> added_;
    LoadOrder order_;
};

}  // namespace

LoadOrder order_scripts(std::span<const GameFile> scripts, std::span<const Addon> addons) {
    return ScriptOrderer(scripts, addons).finish();
}

}  // namespace stockade::enforce
