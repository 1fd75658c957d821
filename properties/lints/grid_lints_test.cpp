#include "properties/lints/grid_lints.hpp"

#include <gmock/gmock.h>

#include "core/grid/builtin_tiles.hpp"

namespace stockade {
namespace {

std::string grid_lint_ids(const std::vector<Finding>& findings) {
    std::string ids;
    for (const Finding& finding : findings) ids += (ids.empty() ? "" : " ") + finding.id;
    return ids;
}

TEST(GridLints, EachTileLintFiresJustPastItsBoundary) {
    const auto ids = [](std::uint64_t occupancy, std::uint64_t connectivity) {
        return grid_lint_ids(lint_tile({.name = "A", .occupancy = occupancy, .connectivity = connectivity}));
    };
    EXPECT_EQ(ids(0x2000, 0x80'0001), "");
    EXPECT_EQ(ids(0x4001, 0x80'0001), "occupancy-out-of-range");
    EXPECT_EQ(ids(0x4000, 0x80'0001), "occupancy-out-of-range no-occupancy");
    EXPECT_EQ(ids(1, 0x80'0000), "too-few-points");
    EXPECT_EQ(ids(1, 0x100'0001), "connectivity-out-of-range too-few-points");
    for (const TileSpec& type : builtin_tiles()) EXPECT_EQ(grid_lint_ids(lint_tile(type)), "");
}

TEST(GridLints, TerrainMustLineUpWithTheCells) {
    EXPECT_EQ(grid_lint_ids(lint_terrain({}, "")), "");
    Heightmap terrain{20, 10, std::vector<std::uint16_t>(200, 0x9000)};
    EXPECT_EQ(grid_lint_ids(lint_terrain(terrain, "map.png")), "");

    terrain.values[43] = terrain.values[199] = 0x9100;
    EXPECT_THAT(lint_terrain(terrain, "map.png").at(0).message,
                testing::HasSubstr("at 2 of 200 pixels; the first is (3, 2), whose value is 145"));
    terrain.width = 40;
    terrain.depth = 5;
    EXPECT_EQ(grid_lint_ids(lint_terrain(terrain, "map.png")), "terrain-size terrain-height");
}

}  // namespace
}  // namespace stockade
