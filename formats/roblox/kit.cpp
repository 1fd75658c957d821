#include "formats/roblox/kit.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"

namespace stockade::roblox {
namespace {

constexpr std::string_view kit_name = "BuildingSystem";
constexpr std::string_view table_in_kit = "Libraries/Grid/ObjectTypeConfigurations";

class KitFinder {
public:
    KitFinder(const InstanceTree& tree, std::int64_t steps)
        : tree_(tree),
          all_(tree.descendants()),
          steps_(steps),
          is_game_(tree[InstanceId::root].class_name == "DataModel") {}

    FoundKit find(bool is_whole) {
        kit_ = choose_kit();
        read_tables();
        const auto assets = kit_ ? tree_.child(*kit_, "Assets") : std::nullopt;
        if (assets) read_assets(*assets);
        if (kit_ && (is_whole || !found_.kit.assets.empty())) {
            found_.kit.assets_path = tree_.path_of(*kit_) + "/Assets";
        } else if (!found_.table.tiles.empty()) {
            found_.unread.emplace_back("the tiles' assets (none is under BuildingSystem/Assets)");
        }
        const auto is_terrain = [&](InstanceId id) { return tree_[id].class_name == "Terrain"; };
        if ((is_game_ && is_whole) || std::ranges::any_of(all_, is_terrain)) {
            found_.unread.emplace_back("voxel terrain (it is not read; give a heightmap)");
        }
        return std::move(found_);
    }

private:
    bool is_module(InstanceId id) const { return tree_[id].class_name == "ModuleScript"; }

    std::optional<InstanceId> table_of(InstanceId kit) const {
        const auto table = tree_.find(kit, table_in_kit);
        return table && is_module(*table) ? table : std::nullopt;
    }

    /// A place may hold spare copies, and a library's project may give the kit another name.
    std::optional<InstanceId> choose_kit() const {
        std::optional<InstanceId> best;
        int best_score = 0;
        for (const InstanceId id : all_) {
            const bool is_named = tree_[id].name == kit_name;
            const bool has_table = table_of(id).has_value();
            if (!has_table && !(is_named && tree_.child(id, "Assets"))) continue;
            const bool is_in_place = tree_[tree_[id].parent].name == "ReplicatedStorage";
            const int score = (has_table ? 4 : 0) + (is_named ? 2 : 0) + (is_in_place ? 1 : 0);
            if (score > best_score) best = id;
            best_score = std::max(best_score, score);
        }
        return best;
    }

    /// The kit's own table, or else every module that looks like one.
    void read_tables() {
        const auto usual = kit_ ? table_of(*kit_) : std::nullopt;
        if (usual) {
            require_tiles(run(*usual), script_at(*usual).file);
            required_.insert(*usual);
        }
        std::vector<std::string> others;
        for (const InstanceId id : all_) {
            if (!is_module(id) || required_.contains(id)) continue;
            if (!looks_like_tile_table(tree_[id].text) && tree_[id].name != "ObjectTypeConfigurations") continue;
            if (usual) {
                others.push_back(tree_.path_of(id));
            } else {
                run(id);
            }
        }
        if (!others.empty()) found_.unread.push_back(fmt::format("{} (not the kit's table)", listed(others, 3)));
    }

    TileTable run(InstanceId module) {
        TileTable table =
            lua::run_tile_table(script_at(module), [&](const std::string& path) { return find_script(path); }, steps_);
        for (const TileSpec& tile : table.tiles) found_.kit.types.push_back(tile.name);
        found_.table.tiles.insert(found_.table.tiles.end(), table.tiles.begin(), table.tiles.end());
        found_.table.warnings.insert(found_.table.warnings.end(), table.warnings.begin(), table.warnings.end());
        return table;
    }

    std::string root_name() const { return is_game_ ? "game/" : "model/"; }

    lua::Script script_at(InstanceId id) const {
        const std::string path = tree_.path_of(id);
        const std::string file = tree_.location_of(id).file;
        return {tree_[id].is_whole_file ? file : file + "/" + path, tree_[id].text, root_name() + path};
    }

    std::optional<lua::Script> find_script(std::string_view path) {
        std::optional<InstanceId> id;
        if (path.starts_with(root_name())) {
            id = tree_.find(InstanceId::root, path.substr(root_name().size()));
        } else if (path.starts_with("game/")) {
            id = find_in_model(path);
        }
        if (!id || !is_module(*id)) return std::nullopt;
        required_.insert(*id);
        return script_at(*id);
    }

    /// Where the game puts a model is not known, so the longest end of the path that fits is taken.
    std::optional<InstanceId> find_in_model(std::string_view path) const {
        const InstanceId beside_kit = kit_ ? tree_[*kit_].parent : InstanceId::root;
        for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
            for (const InstanceId from : {beside_kit, InstanceId::root, all_.front()}) {
                if (const auto id = tree_.find(from, path.substr(slash + 1))) return id;
            }
        }
        return std::nullopt;
    }

    /// Folders only group assets. What lies inside a part or a Model is trim, unless it has the children of an asset.
    void read_assets(InstanceId assets) {
        std::set<InstanceId> folders = {assets};
        for (const InstanceId id : tree_.descendants(assets)) {
            const Instance& instance = tree_[id];
            const bool is_in_folder = folders.contains(instance.parent);
            if (is_in_folder && instance.class_name == "Folder") folders.insert(id);
            const bool is_marked = tree_.child(id, object_type_child) || tree_.child(id, starting_rotation_child);
            if (is_marked || (is_in_folder && is_part_class(instance.class_name))) add_asset(id);
        }
    }

    void add_asset(InstanceId id) {
        constexpr std::size_t assets_max = 4 * tile_types_max;
        const Instance& instance = tree_[id];
        if (found_.kit.assets.size() == assets_max) {
            throw InputError(tree_.location_of(id), fmt::format("there are more than {} assets, the limit", assets_max),
                             "keep only tiles under BuildingSystem/Assets");
        }
        TileAsset asset{instance.name,
                        tree_.path_of(id),
                        tree_.location_of(id),
                        instance.class_name,
                        is_part_class(instance.class_name),
                        instance.size};
        for (const InstanceId child : instance.children)
            asset.children.push_back({tree_[child].name, tree_[child].class_name});
        if (const auto type = tree_.child(id, object_type_child); type && tree_[*type].class_name == "StringValue") {
            asset.object_type = tree_[*type].text;
        }
        if (const auto turn = tree_.child(id, starting_rotation_child);
            turn && tree_[*turn].class_name == "NumberValue") {
            asset.starting_rotation = tree_[*turn].number;
        }
        found_.kit.assets.push_back(std::move(asset));
    }

    const InstanceTree& tree_;
    std::vector<InstanceId> all_;
    std::int64_t steps_;
    bool is_game_;
    std::optional<InstanceId> kit_;
    std::set<InstanceId> required_;
    FoundKit found_;
};

}  // namespace

FoundKit find_kit(const InstanceTree& tree, bool is_whole, std::int64_t steps) {
    return KitFinder(tree, steps).find(is_whole);
}

}  // namespace stockade::roblox
