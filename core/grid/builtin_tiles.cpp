#include "core/grid/builtin_tiles.hpp"

#include "core/grid/geometry.hpp"

namespace stockade {

std::vector<TileSpec> builtin_tiles() {
    constexpr std::int32_t to_the_front = -cell_width_studs * 1000 / 2;
    constexpr std::int32_t to_the_bottom = -cell_height_studs * 1000 / 2;
    return {
        {.name = "Wall", .occupancy = 0x20, .connectivity = 0xFF8000, .asset_offset = {0, 0, to_the_front}},
        {.name = "Floor", .occupancy = 0x01, .connectivity = 0x249249, .asset_offset = {0, to_the_bottom, 0}},
        {.name = "Ramp", .occupancy = 0x17C0, .connectivity = 0x24A922},
    };
}

}  // namespace stockade
