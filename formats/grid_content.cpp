#include "formats/grid_content.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/heightmap_image.hpp"
#include "formats/lua/module_files.hpp"
#include "formats/mod/file_tree.hpp"
#include "formats/roblox/kit.hpp"
#include "formats/roblox/model_file.hpp"
#include "formats/roblox/rojo.hpp"

namespace stockade {
namespace {

constexpr std::string_view engine_file_name = "(outside engine)";

bool has_extension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension_of(file.generic_string())) > 0;
}

bool is_named_as_lua(const std::filesystem::path& file) { return has_extension(file, {".lua", ".luau"}); }
bool is_place(const std::filesystem::path& file) { return has_extension(file, {".rbxl", ".rbxlx"}); }
bool is_model(const std::filesystem::path& file) { return has_extension(file, {".rbxm", ".rbxmx"}); }
bool is_image(const std::filesystem::path& file) { return has_extension(file, {".png", ".jpg", ".jpeg"}); }

bool is_tile_table_file(const std::filesystem::path& file) {
    return is_named_as_lua(file) &&
           (file.stem() == "ObjectTypeConfigurations" || looks_like_tile_table(decode_text(read_file(file))));
}

bool is_table_of_a_kit(const std::filesystem::path& file) {
    return is_named_as_lua(file) &&
           file.generic_string().find("Libraries/Grid/ObjectTypeConfigurations") != std::string::npos;
}

void add_table(TileTable table, bool is_judged, LoadedContent& content) {
    content.warnings.insert(content.warnings.end(), table.warnings.begin(), table.warnings.end());
    for (TileSpec& type : table.tiles) add_tile_type(std::move(type), is_judged, content);
}

void load_lua_file(const std::filesystem::path& file, const std::filesystem::path& folder, bool is_judged,
                   LoadedContent& content) {
    TileTable table = run_tile_table_file(file, folder.empty() ? file.parent_path() : folder, content.files);
    // A module that only makes tiles for the table looks like one too.
    if (folder.empty() || file.stem() == "ObjectTypeConfigurations") require_tiles(table, file.string());
    add_table(std::move(table), is_judged, content);
}

void add_kit(roblox::FoundKit found, const std::filesystem::path& path, bool is_judged, LoadedContent& content) {
    if (found.table.tiles.empty() && found.kit.assets.empty()) {
        throw InputError({path.string()},
                         "it holds no tile table: no ModuleScript is at "
                         "BuildingSystem/Libraries/Grid/ObjectTypeConfigurations, and no other sets OCCUPANCY",
                         "give the place, model or project that holds BuildingSystem");
    }
    add_table(std::move(found.table), is_judged, content);
    found.kit.is_judged = is_judged;
    content.kits.push_back(std::move(found.kit));
    if (is_judged) std::ranges::move(found.unread, std::back_inserter(content.unread_in_kits));
}

void load_model_file(const std::filesystem::path& file, bool is_judged, LoadedContent& content) {
    roblox::InstanceTree tree;
    if (is_place(file)) tree[roblox::InstanceId::root].class_name = "DataModel";
    roblox::add_model(tree, roblox::InstanceId::root, read_file(file, roblox::model_file_bytes_max), file.string());
    add_kit(roblox::find_kit(tree, true), file, is_judged, content);
}

void load_project(const std::filesystem::path& path, const std::filesystem::path& folder, bool is_judged,
                  LoadedContent& content) {
    const roblox::Project project = roblox::read_project(path);
    content.files.insert(content.files.end(), project.files.begin(), project.files.end());
    roblox::FoundKit found = roblox::find_kit(project.tree, false);
    for (const std::string& absent : project.absent_paths) {
        found.unread.push_back(fmt::format("{} (named by the project, but not in its folder)", absent));
    }
    if (found.table.tiles.empty() && !folder.empty()) {
        // The table may be one that the project leaves out.
        const std::unique_ptr<FileTree> tree = open_folder(folder);
        bool has_table = false;
        for (const std::string& file : tree->list()) {
            if (!is_tile_table_file(tree->holder_of(file))) continue;
            content.files.push_back(tree->holder_of(file));
            load_lua_file(tree->holder_of(file), folder, is_judged, content);
            content.warnings.push_back(
                {{path.string()},
                 fmt::format("{} is not part of this project, so it is read without assets", file),
                 "look for a \"$path\" that is misspelt or missing"});
            has_table = true;
        }
        if (has_table && found.kit.assets.empty()) return;
    }
    add_kit(std::move(found), path, is_judged, content);
}

/// Built-in types have no file. Their models keep their places in a cell of another size.
void resize_cell(TileSpec& type, CellSize size) {
    if (type.where.file.empty()) {
        for (std::size_t axis = 0; axis < type.asset_offset.size(); ++axis) {
            const auto side = axis == 1 ? &CellSize::height : &CellSize::width;
            type.asset_offset[axis] =
                static_cast<std::int32_t>(std::int64_t{type.asset_offset[axis]} * size.*side / type.cell_size.*side);
        }
    }
    type.cell_size = size;
}

}  // namespace

bool is_grid_file(const std::filesystem::path& file) {
    return is_named_as_lua(file) || is_place(file) || is_model(file) || is_image(file) || roblox::is_project_file(file);
}

std::vector<std::filesystem::path> grid_paths_in(const std::filesystem::path& folder,
                                                 std::span<const std::filesystem::path> files) {
    if (const auto project = roblox::project_file_in(folder)) return {*project};
    if (std::ranges::any_of(files, is_table_of_a_kit)) return {folder};
    std::vector<std::filesystem::path> found;
    std::ranges::copy_if(files, std::back_inserter(found), is_tile_table_file);
    if (found.empty()) std::ranges::copy_if(files, std::back_inserter(found), is_place);
    return found;
}

void load_grid_path(const std::filesystem::path& path, const std::filesystem::path& folder, bool is_judged,
                    LoadedContent& content) {
    if (path == folder || roblox::is_project_file(path)) return load_project(path, folder, is_judged, content);
    if (is_named_as_lua(path)) return load_lua_file(path, folder, is_judged, content);
    if (!is_image(path)) return load_model_file(path, is_judged, content);
    content.terrain = read_heightmap_file(path);
    content.terrain_file = path.string();
}

void add_tile_type(TileSpec type, bool is_judged, LoadedContent& content) {
    const auto is_its_name = [&](const std::string& name) { return equals_ignoring_case(name, type.name); };
    std::erase_if(content.judged_tiles, is_its_name);
    if (is_judged) content.judged_tiles.push_back(type.name);

    std::vector<TileSpec>& types = content.spec.tiles;
    if (const auto earlier = std::ranges::find_if(types, is_its_name, &TileSpec::name); earlier != types.end()) {
        *earlier = std::move(type);
        return;
    }
    if (types.size() == tile_types_max) {
        throw InputError(type.where, fmt::format("there are more than {} tile types in all, the limit", tile_types_max),
                         "load fewer tile tables at once");
    }
    types.push_back(std::move(type));
}

void settle_tiles(LoadedContent& content) {
    std::map<std::string_view, double> rotations;
    // The last kit counts, and of its two assets for one type the first.
    for (std::size_t left = content.kits.size(); left > 0; --left) {
        for (const TileAsset& asset : content.kits[left - 1].assets) {
            if (!asset.object_type || !asset.has_usable_rotation()) continue;
            rotations.emplace(*asset.object_type, *asset.starting_rotation);
        }
    }
    std::vector<TileSpec>& types = content.spec.tiles;
    const auto sizer = std::ranges::find_if(types, [](const TileSpec& type) { return type.cell_size != CellSize{}; });
    const CellSize size = sizer == types.end() ? CellSize{} : sizer->cell_size;
    for (TileSpec& type : types) {
        if (const auto turn = rotations.find(type.name); turn != rotations.end()) {
            type.starting_rotation = static_cast<std::int32_t>(std::lround(turn->second));
        }
        if (type.cell_size != size && type.cell_size != CellSize{}) {
            content.warnings.push_back(
                {type.where,
                 fmt::format("{} is placed in the cell of {}, whose CELL_DIMENSIONS differ", type.name, sizer->name),
                 "give every table the same CELL_DIMENSIONS"});
        }
        resize_cell(type, size);
    }
}

Heightmap fitted_terrain(Heightmap terrain, const ContentSpec& content, std::optional<std::uint64_t> height_studs) {
    if (height_studs && (*height_studs < 1 || *height_studs > heightmap_studs_max)) {
        throw InputError(
            {}, fmt::format("a heightmap cannot be {} studs high", *height_studs),
            fmt::format("give the Y of the size at which Studio imported it, from 1 to {}", heightmap_studs_max));
    }
    if (terrain.values.empty()) return terrain;
    if (height_studs) terrain.height_studs = static_cast<std::int32_t>(*height_studs);
    terrain.cell_size = content.cell_size();
    return terrain;
}

void add_engine_type(const std::string& name, LoadedContent& content) {
    const auto is_its_name = [&](const std::string& other) { return equals_ignoring_case(name, other); };
    if (std::ranges::any_of(content.spec.structures, is_its_name, &StructureSpec::name)) return;
    std::vector<TileSpec>& tiles = content.spec.tiles;
    if (const auto known = std::ranges::find_if(tiles, is_its_name, &TileSpec::name); known != tiles.end()) {
        known->name = name;  // the engine may mind the letter case, and we do not
    } else if (name == half_wall_name) {
        add_tile_type(
            {.name = name, .occupancy = 0x20, .connectivity = 0x168000, .where = {std::string(engine_file_name)}}, true,
            content);
    } else {
        add_tile_type({.name = name, .where = {std::string(engine_file_name)}}, true, content);
    }
    tiles.back().cell_size = content.spec.cell_size();
}

bool is_an_engines_own(const TileSpec& type) { return type.where.file == engine_file_name; }

bool has_no_masks(const TileSpec& type) { return is_an_engines_own(type) && type.connectivity == 0; }

}  // namespace stockade
