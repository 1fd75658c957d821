#include "formats/grid_content.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/heightmap_image.hpp"
#include "formats/lua/tile_table.hpp"

namespace stockade {
namespace {

constexpr std::string_view engine_file_name = "(outside engine)";

bool is_named_as_lua(const std::filesystem::path& file) {
    const std::string extension = extension_of(file.string());
    return extension == ".lua" || extension == ".luau";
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

}  // namespace

bool is_grid_file(const std::filesystem::path& file) {
    const std::string extension = extension_of(file.string());
    return is_named_as_lua(file) || extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

bool is_tile_table_file(const std::filesystem::path& file) {
    return is_named_as_lua(file) && looks_like_tile_table(decode_text(read_file(file)));
}

void load_grid_file(const std::filesystem::path& file, bool is_judged, LoadedContent& content) {
    if (!is_named_as_lua(file)) {
        content.terrain = read_heightmap_file(file);
        content.terrain_file = file.string();
        return;
    }
    TileTable table = read_tile_table(decode_text(read_file(file), file.string()), file.string());
    content.warnings.insert(content.warnings.end(), table.warnings.begin(), table.warnings.end());
    for (TileSpec& type : table.tiles) add_tile_type(std::move(type), is_judged, content);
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
}

bool is_an_engines_own(const TileSpec& type) { return type.where.file == engine_file_name; }

bool has_no_masks(const TileSpec& type) { return is_an_engines_own(type) && type.connectivity == 0; }

}  // namespace stockade
