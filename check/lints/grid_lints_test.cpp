#include "check/lints/grid_lints.hpp"

#include <gmock/gmock.h>

#include "core/grid/builtin_tiles.hpp"
#include "core/grid/geometry.hpp"

namespace stockade {
namespace {

std::string grid_lint_ids(const std::vector<Finding>& findings) {
    std::string ids;
    for (const Finding& finding : findings) ids += (ids.empty() ? "" : " ") + std::string(finding.id());
    return ids;
}

TEST(GridLints, EachTileLintFiresJustPastItsBoundary) {
    const auto ids = [](std::uint64_t occupancy, std::uint64_t connectivity) {
        return grid_lint_ids(lint_tile({.name = "A", .occupancy = occupancy, .connectivity = connectivity}));
    };
    EXPECT_EQ(ids(0x2000, 0x80'0002), "");
    EXPECT_EQ(ids(0x4001, 0x20'0001), "occupancy-out-of-range");
    EXPECT_EQ(ids(0x4000, 0x80'0001), "occupancy-out-of-range no-occupancy");
    EXPECT_EQ(ids(2, 0x80'0000), "too-few-points");
    EXPECT_EQ(ids(1, 0x100'0001), "connectivity-out-of-range too-few-points");
    for (const TileSpec& type : builtin_tiles()) EXPECT_EQ(grid_lint_ids(lint_tile(type)), "");
}

TEST(GridLints, PointsMustLieOnWhatATileFills) {
    const auto lint = [](std::uint64_t connectivity) { return lint_tile({"A", 0x20, connectivity}); };
    EXPECT_EQ(grid_lint_ids(lint(0xFF8000)), "");
    EXPECT_THAT(lint(0x000FF8).at(0).message, testing::HasSubstr("no connection point lies on what the tile fills"));
    EXPECT_THAT(lint(0xFF8001).at(0).message, testing::HasSubstr("points 0x1 lie on nothing"));
}

TEST(GridLints, ATileMustBeAbleToConnectToSome) {
    const std::vector<TileSpec> usual = builtin_tiles();
    for (const TileSpec& type : usual) EXPECT_EQ(grid_lint_ids(lint_connections(type, {})), "") << type.name;
    // No neighbour has both points, and a tile in the same cell would overlap one that fills it all.
    const TileSpec block{"Block", occupancy_all, 1 << 1 | 1 << 13};
    EXPECT_EQ(grid_lint_ids(lint_connections(block, usual)), "cannot-connect");
    EXPECT_EQ(grid_lint_ids(lint_connections({"Bar", 0x04, block.connectivity}, {})), "");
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
