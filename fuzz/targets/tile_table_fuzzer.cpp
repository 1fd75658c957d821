// Any text is refused with a reason, or gives tile types that compile, and survive being written and read again.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "base/text_encoding.hpp"
#include "core/grid/grid.hpp"
#include "formats/lua/sandbox.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "fuzz/targets/roblox_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    std::vector<TileSpec> types;
    try {
        const TileTable table =
            lua::run_tile_table({"fuzz.lua", decode_text({data, data + size}), "script"}, {}, fuzzed_lua_steps);
        require_tiles(table, "fuzz.lua");
        types = table.tiles;
    } catch (const InputError&) {
        return 0;
    }
    ++accepted_inputs;
    Grid(types, nullptr).place({}, {}, {}, {});

    const auto without_place = [](TileSpec type) {
        type.where = {};
        return type;
    };
    const TileTable again = read_tile_table(write_tile_table(types), "written.lua");
    STOCKADE_ASSERT(std::ranges::equal(types, again.tiles, {}, without_place, without_place));
    return 0;
}
