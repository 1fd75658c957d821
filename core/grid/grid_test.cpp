#include "core/grid/grid.hpp"

#include <gmock/gmock.h>

#include "core/grid/builtin_tiles.hpp"
#include "core/grid/placement.hpp"
#include "core/grid/terrain.hpp"
#include "core/malformed.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;

class GridRules : public testing::Test {
protected:
    static constexpr TileTypeIndex wall{0};
    static constexpr TileTypeIndex floor{1};
    static constexpr TileTypeIndex ramp{2};

    Verdict place(std::uint32_t label, TileTypeIndex type, Cell cell, Rotation rotation = {}) {
        return grid.place(Label{label}, type, cell, rotation);
    }

    /// Places a tile that must be accepted, under the next label from 0.
    void build(TileTypeIndex type, Cell cell, Rotation rotation = {}) {
        ASSERT_EQ(place(built++, type, cell, rotation), Verdict::accepted);
    }

    /// The labels that went.
    std::vector<std::size_t> remove(std::uint32_t label) {
        grid.remove(Label{label});
        std::vector<std::size_t> labels;
        for (const Tile& tile : grid.removed()) labels.push_back(index_of(tile.label));
        return labels;
    }

    Grid grid{builtin_tiles(), nullptr};
    std::uint32_t built = 0;
};

TEST_F(GridRules, TwoFloorsDoNotHoldEachOtherUp) {
    build(wall, {0, 0, 0});
    build(floor, {0, 1, 0});
    build(floor, {1, 1, 0});
    EXPECT_THAT(remove(0), ElementsAre(0, 1, 2));
}

TEST_F(GridRules, AHugeStructureFallsInOneStep) {
    build(wall, {0, 0, 0});
    for (std::int32_t i = 0; i < 200 * 200; ++i) build(floor, {i % 200, 1, i / 200});
    EXPECT_EQ(remove(0).size(), built);
    EXPECT_EQ(grid.size(), 0U);
    EXPECT_EQ(grid.hash(), 0U);
}

TEST_F(GridRules, ALongChainNeedsNoStack) {
    constexpr std::int32_t length = 200'000;
    build(wall, {0, 0, 0});
    for (std::int32_t x = 0; x < length; ++x) build(floor, {x, 1, 0});
    build(wall, {length - 1, 0, 0});
    EXPECT_THAT(remove(0), ElementsAre(0));
    EXPECT_EQ(remove(length + 1).size(), length + 1U);
}

TEST_F(GridRules, ATileIsDestroyedOnce) {
    build(wall, {0, 0, 0});
    build(floor, {0, 1, 0});
    build(floor, {0, 1, -1});
    build(wall, {0, 1, 0});  // connected to all three
    EXPECT_THAT(remove(0), ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(grid.remove(Label{0}), Verdict::no_tile);
    EXPECT_EQ(grid.hit(Label{3}, 1), Verdict::no_tile);
    EXPECT_TRUE(grid.removed().empty());
}

TEST_F(GridRules, ASupportRemovedAStepBeforeHoldsNothing) {
    build(wall, {0, 0, 0});
    remove(0);
    EXPECT_EQ(place(1, wall, {0, 1, 0}), Verdict::unsupported);
}

TEST_F(GridRules, TheLowestRowStandsAlone) {
    for (std::int32_t x = 0; x < 3; ++x) build(wall, {x, 0, 0});
    build(wall, {0, -1, 0});  // its top edge is at ground level
    EXPECT_THAT(remove(0), ElementsAre(0));
    EXPECT_THAT(remove(1), ElementsAre(1));
    EXPECT_EQ(place(9, wall, {0, -2, 0}), Verdict::underground);
}

TEST_F(GridRules, OneWallCannotBePlacedFromBothSides) {
    build(wall, {0, 0, 0});
    build(wall, {0, 0, 0}, Rotation::by_90);
    EXPECT_EQ(place(9, wall, {0, 0, -1}, Rotation::by_180), Verdict::occupied);
    EXPECT_EQ(place(9, wall, {-1, 0, 0}, Rotation::by_270), Verdict::occupied);
}

TEST_F(GridRules, OneCornerIsNoSupport) {
    build(wall, {0, 0, 0});
    EXPECT_EQ(place(9, floor, {1, 1, 0}), Verdict::unsupported);
    build(wall, {1, 0, 0});
    build(floor, {1, 1, 0});
    EXPECT_THAT(remove(1), ElementsAre(1, 2));
}

TEST_F(GridRules, ATileGoesWhenItsHealthReachesZero) {
    build(ramp, {0, 0, 0});
    grid.hit(Label{0}, 100 * hit_point - 1);
    EXPECT_EQ(grid.find(Label{0})->health, 1);
    grid.hit(Label{0}, 1);
    EXPECT_FALSE(grid.contains(Label{0}));
}

TEST_F(GridRules, TheEdgesOfTheWorldDoNotWrap) {
    build(wall, {cell_limit - 1, 0, 0});
    build(wall, {-cell_limit, 0, 0});
    EXPECT_EQ(place(0, wall, {cell_limit, 0, 0}), Verdict::name_taken);
    EXPECT_EQ(place(9, wall, {cell_limit, 0, 0}), Verdict::out_of_bounds);
    EXPECT_EQ(place(9, wall, {0, 0, -cell_limit - 1}), Verdict::out_of_bounds);
}

TEST_F(GridRules, OnlyWhatPlayCouldLeaveIsRestored) {
    const Tile grounded{Label{0}, wall, {0, 0, 0}, {}, 1};
    const Tile floating{Label{1}, wall, {0, 2, 0}, {}, 1};
    const Tile twin{Label{1}, wall, {0, 0, -1}, Rotation::by_180, 1};
    EXPECT_THROW(grid.restore(std::array{grounded, floating}), Malformed);
    EXPECT_THROW(grid.restore(std::array{grounded, twin}), Malformed);
    EXPECT_EQ(grid.size(), 0U);
}

TEST_F(GridRules, AnArmIsRestoredWhicheverEndOfItComesFirst) {
    build(wall, {0, 0, 0});
    for (std::int32_t x = 0; x < 6; ++x) build(floor, {x, 1, 0});
    std::vector<Tile> tiles = grid.tiles();
    std::ranges::reverse(tiles);
    grid.restore(tiles);
    EXPECT_THAT(remove(4), ElementsAre(4, 5, 6));
}

TEST(GridGeometry, TheBuiltInMasksTurnAsDocumented) {
    const auto turns = [](std::size_t type) {
        std::vector<Connectivity> masks(rotation_count);
        for (std::size_t i = 0; i < rotation_count; ++i)
            masks[i] = turned_connectivity(builtin_tiles()[type].connectivity, id_at<Rotation>(i));
        return masks;
    };
    EXPECT_THAT(turns(0), ElementsAre(0xFF8000, 0x03FE00, 0x000FF8, 0xE0003F));
    EXPECT_THAT(turns(1), testing::Each(0x249249));
    EXPECT_THAT(turns(2), ElementsAre(0x24A922, 0x8892A4, 0x92224A, 0x2A4889));
}

TEST(GridPlacement, SnappingRoundsDownOnBothSidesOfTheOrigin) {
    EXPECT_EQ(snap_to_cell({0, 15'999, 19'999}), (Cell{0, 0, 0}));
    EXPECT_EQ(snap_to_cell({20'000, 16'000, -1}), (Cell{1, 1, -1}));
    EXPECT_EQ(snap_to_cell({-20'000, -16'001, -20'001}), (Cell{-1, -2, -2}));
    EXPECT_FALSE(in_bounds(snap_to_cell({std::int64_t{20'000} << 32, 0, 0})));

    EXPECT_EQ(snap_to_rotation(44), Rotation::by_0);
    EXPECT_EQ(snap_to_rotation(45), Rotation::by_90);
    EXPECT_EQ(snap_to_rotation(-46), Rotation::by_270);
    EXPECT_EQ(snap_to_rotation(675), Rotation::by_0);
}

TEST(GridPlacement, AFloorsAssetLiesAtTheBottomOfItsCell) {
    EXPECT_EQ(asset_pose(builtin_tiles()[1], {0, 1, 0}, Rotation::by_0), (AssetPose{{10'000, 16'000, 10'000}, 0}));
}

TEST(GridPlacement, TheTerrainHasNoHeightOffTheMap) {
    const Heightmap level{10, 10, std::vector<std::uint16_t>(100, heightmap_zero)};
    EXPECT_EQ(height_at_centre(level, {0, 0, 0}), 0.0);
    EXPECT_EQ(height_at_centre(level, {1, 0, 0}), std::nullopt);
}

TEST(GridPlacement, AnAssetTurnsWithItsTile) {
    TileSpec wall = builtin_tiles()[0];
    wall.starting_rotation = -90;
    EXPECT_EQ(asset_pose(wall, {0, 0, 0}, Rotation::by_0), (AssetPose{{10'000, 8000, 0}, 270}));
    EXPECT_EQ(asset_pose(wall, {-1, 2, 0}, Rotation::by_90), (AssetPose{{-20'000, 40'000, 10'000}, 0}));
}

}  // namespace
}  // namespace stockade
