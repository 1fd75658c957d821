#include "engines/roblox/game.hpp"

#include <cmath>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text_encoding.hpp"
#include "formats/lua/tile_table.hpp"
#include "formats/roblox/model_file.hpp"
#include "formats/roblox/rojo.hpp"

namespace stockade::roblox {
namespace {

bool is_a_place_file(const std::filesystem::path& file) {
    const std::string extension = extension_of(file.string());
    return extension == ".rbxl" || extension == ".rbxlx";
}

std::string lua_number(double number) {
    if (std::isfinite(number)) return fmt::format("{:a}", number);
    return std::isnan(number) ? "0/0" : (number > 0 ? "1/0" : "-1/0");
}

class ChunkWriter {
public:
    ChunkWriter(const InstanceTree& tree, Game& game) : tree_(tree), game_(game), order_(tree.descendants()) {
        order_.insert(order_.begin(), InstanceId::root);
        for (const InstanceId id : order_) {
            positions_.emplace(id, positions_.size() + 1);
            referents_.emplace(std::pair(tree[id].file, tree[id].referent), positions_.size());
        }
    }

    void write(const std::filesystem::path& adapter) {
        std::string instances;
        for (const InstanceId id : order_) instances += entry_of(id);
        if (!adapter.empty())
            add_script({adapter.string(), "adapter", false}, decode_text(read_file(adapter), adapter.string()), "");
        game_.chunk = fmt::format("return {{ instances = {{\n{}}}, scripts = {{\n{}}}, adapter = {} }}", instances,
                                  scripts_, adapter.empty() ? "nil" : std::to_string(game_.scripts.size()));
    }

private:
    void add_script(Game::Script script, std::string_view text, std::string_view flags) {
        script.text = text;
        game_.scripts.push_back(std::move(script));
        scripts_ += fmt::format("{{ text = {}, {} }},\n", lua_string(text), flags);
    }

    /// Its number, or nil.
    std::string script_of(InstanceId id) {
        const Instance& instance = tree_[id];
        if (instance.class_name != "Script" && instance.class_name != "ModuleScript") return "nil";
        const std::string path = tree_.path_of(id);
        const std::string file = tree_.location_of(id).file;
        // Wally keeps what it installs there.
        const bool is_a_package = path.find("/_Index/") != std::string::npos;
        const bool is_the_servers = path.starts_with("ServerScriptService/") || path.starts_with("ServerStorage/");
        game_.has_server_scripts |= instance.class_name == "Script" && !is_a_package;
        game_.has_a_tile_table |= looks_like_tile_table(instance.text);
        add_script({instance.is_whole_file ? file : file + '/' + path, instance.name, !is_a_package}, instance.text,
                   fmt::format("is_a_package = {}, is_the_servers = {}", is_a_package, is_the_servers));
        return std::to_string(game_.scripts.size());
    }

    std::string literal_of(const PropertyValue& value, const Instance& owner) const {
        if (const auto* const flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
        if (const auto* const number = std::get_if<double>(&value)) return lua_number(*number);
        if (const auto* const text = std::get_if<std::string>(&value)) return lua_string(*text);
        if (const auto* const reference = std::get_if<Reference>(&value)) {
            const auto target = referents_.find({owner.file, reference->referent});
            return fmt::format("{{ instance = {} }}", target == referents_.end() ? 0 : target->second);
        }
        std::string list = "{";
        for (const double number : std::get<std::vector<double>>(value)) list += lua_number(number) + ", ";
        return list + '}';
    }

    std::string entry_of(InstanceId id) {
        const Instance& instance = tree_[id];
        std::string properties;
        const auto add = [&](std::string_view name, const PropertyValue& value) {
            properties += fmt::format("{}, {}, ", lua_string(name), literal_of(value, instance));
        };
        if (instance.size) add("Size", std::vector(instance.size->begin(), instance.size->end()));
        if (instance.class_name == "StringValue") add("Value", instance.text);
        if (instance.class_name == "NumberValue") add("Value", instance.number);
        for (const auto& [name, value] : instance.properties) add(name, value);
        const bool is_the_root = id == InstanceId::root;
        return fmt::format(
            "{{ class = {}, name = {}, parent = {}, script = {}, is_partial = {}, properties = {{ {} }} }},\n",
            lua_string(instance.class_name), lua_string(is_the_root ? "Game" : instance.name),
            is_the_root ? 0 : positions_.at(instance.parent), script_of(id), instance.is_partial, properties);
    }

    const InstanceTree& tree_;
    Game& game_;
    std::vector<InstanceId> order_;
    std::map<InstanceId, std::size_t> positions_;
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> referents_;  ///< by file too
    std::string scripts_;
};

}  // namespace

std::optional<std::string_view> Game::own_source(const std::string& file) const {
    for (const Script& script : scripts) {
        if (script.is_the_games_own && script.file == file) return script.text;
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> game_file_at(const std::filesystem::path& path) {
    if (is_project_file(path) || is_a_place_file(path)) return path;
    if (const std::optional<std::filesystem::path> project = project_file_in(path)) return project;
    std::vector<std::filesystem::path> places = paths_in(path);
    std::erase_if(places, std::not_fn(is_a_place_file));
    return places.size() == 1 ? std::optional(places[0]) : std::nullopt;
}

Game read_game(const std::filesystem::path& path, const std::filesystem::path& adapter) {
    const std::optional<std::filesystem::path> file = game_file_at(path);
    if (!file) {
        throw InputError({path.string()}, "this is no Roblox game",
                         "give a Rojo project's folder, its .project.json, or a .rbxl or .rbxlx place");
    }
    Project project;
    if (is_a_place_file(*file)) {
        project.tree.keeps_properties = true;
        project.tree[InstanceId::root].class_name = "DataModel";
        add_model(project.tree, InstanceId::root, read_file(*file, model_file_bytes_max), file->string());
        project.files = {*file};
    } else {
        project = read_project(*file, true);
        project.tree[InstanceId::root].is_partial = true;
    }
    Game game{.files = std::move(project.files)};
    if (project.tree[InstanceId::root].class_name != "DataModel") {
        if (adapter.empty()) return game;
        throw InputError({file->string()}, "this project builds a model, and no game",
                         R"(give one whose tree has "$className": "DataModel", with the scripts in its services)");
    }
    if (!adapter.empty()) game.files.push_back(adapter);
    ChunkWriter(project.tree, game).write(adapter);
    return game;
}

}  // namespace stockade::roblox
