#include "formats/lua/tile_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/lua/sandbox.hpp"

namespace stockade {

void require_tiles(const TileTable& table, const std::string& file) {
    if (!table.tiles.empty()) return;
    throw InputError({file}, "the file defines no tile types",
                     "write each like ObjectTypeConfigurations.Wall = { OCCUPANCY = 0x20, CONNECTIVITY = 0xFF8000 }");
}

TileTable read_tile_table(std::string_view text, const std::string& file) {
    TileTable table = lua::run_tile_table({file, std::string(text), "script"});
    require_tiles(table, file);
    return table;
}

bool looks_like_tile_table(std::string_view text) {
    for (const std::string_view key : {"OCCUPANCY", "CONNECTIVITY"}) {
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            // `local OCCUPANCY = config.OCCUPANCY` and `MAX_OCCUPANCY = 4` are other scripts' business.
            const std::string_view before = text.substr(0, at);
            const std::size_t after = std::min(text.find_first_not_of(" \t\"']", at + key.size()), text.size());
            const bool is_assigned = text.substr(after, 1) == "=" && text.substr(after, 2) != "==";
            if (is_assigned && !before.ends_with('_') && !before.ends_with("local ")) return true;
        }
    }
    return false;
}

std::string write_tile_table(const std::vector<TileSpec>& tiles) {
    std::string text;
    if (!tiles.empty() && tiles[0].cell_size != CellSize{}) {
        text = fmt::format("local CELL_DIMENSIONS = Vector3.new({0}, {1}, {0})\n",
                           format_thousandths(tiles[0].cell_size.width), format_thousandths(tiles[0].cell_size.height));
    }
    text += "return {\n";
    const auto number = format_thousandths;
    for (const TileSpec& tile : tiles) {
        const auto [x, y, z] = tile.asset_offset;
        text += fmt::format(
            "\t[{}] = {{\n\t\tOCCUPANCY = 0x{:X},\n\t\tCONNECTIVITY = 0x{:X},\n"
            "\t\tASSET_OFFSET_FROM_CENTER = Vector3.new({}, {}, {}),\n\t\tSTARTING_ROTATION = {},\n\t\tHEALTH = "
            "{},\n\t}},\n",
            lua_string(tile.name), tile.occupancy, tile.connectivity, number(x), number(y), number(z),
            tile.starting_rotation, number(tile.health));
    }
    return text + "}\n";
}

std::string lua_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
        literal += is_plain ? std::string(1, letter) : fmt::format("\\{:03}", static_cast<unsigned char>(letter));
    }
    return literal + "\"";
}

}  // namespace stockade
