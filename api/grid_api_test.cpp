// What a grid game needs of the installed headers.
#include <cmath>

#include <gmock/gmock.h>
#include <stockade/world.hpp>

#include "testing/files.hpp"

namespace stockade::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::string labels_of(const std::vector<Tile>& tiles) {
    std::string labels;
    for (const Tile& tile : tiles) labels += tile.label;
    return labels;
}

class GridHosting : public testing::Test {
protected:
    GridHosting() {
        for (const Tile& tile : {Tile{"a", "Wall"}, Tile{"b", "Wall", 0, 1, 0}, Tile{"c", "Floor", 0, 1, 0}}) {
            EXPECT_TRUE(world.place(tile).accepted());
        }
    }

    World world{Content()};
};

TEST_F(GridHosting, TheGhostSaysWhatPlacingWouldAndChangesNothing) {
    const std::vector<std::pair<Tile, std::string>> cases = {
        {{"d", "Wall", 0, 2, 0}, ""},
        {{"a", "Wall", 5, 0, 0}, "name-taken"},
        {{"d", "Wall", 0, 0, -1, 180}, "occupied"},
        {{"d", "Wall", 0, 0, -1, -180}, "occupied"},
        {{"d", "Wall", 5, 1, 0}, "unsupported"},
        {{"d", "Wall", 0, -2, 0}, "underground"},
        {{"d", "Wall", 1 << 20, 0, 0}, "out-of-bounds"},
    };
    const std::string before = world.snapshot();
    for (const auto& [tile, reason] : cases) {
        EXPECT_EQ(world.state().can_place(tile).reason, reason);
        EXPECT_EQ(World(Content(), before).place(tile).reason, reason);
    }
    EXPECT_EQ(world.snapshot(), before);
}

TEST_F(GridHosting, FindsTilesByCellAndByConnection) {
    const State& state = world.state();
    EXPECT_EQ(labels_of(state.tiles_in(0, 1, 0)), "bc");
    EXPECT_EQ(labels_of(state.tiles_in(0, 2, 0)), "");
    EXPECT_EQ(labels_of(state.tiles_in(1 << 21, 0, 0)), "");
    EXPECT_EQ(labels_of(state.neighbours("b")), "ac");
    EXPECT_EQ(labels_of(state.neighbours("never")), "");
    EXPECT_TRUE(state.is_grounded("a"));
    EXPECT_FALSE(state.is_grounded("b") || state.is_grounded("never"));
}

TEST_F(GridHosting, GivesCuesForTiles) {
    EXPECT_THAT(world.cues(), ElementsAre(Cue{"tile-placed", "c", "Floor"}));
    world.hit("a", 99.5);
    EXPECT_THAT(world.cues(), ElementsAre(Cue{"tile-hit", "a", "Wall"}));
    world.hit("a", 0.5);
    EXPECT_THAT(world.cues(),
                testing::UnorderedElementsAre(Cue{"tile-removed", "a", "Wall"}, Cue{"tile-fell", "b", "Wall"},
                                              Cue{"tile-fell", "c", "Floor"}));
    EXPECT_EQ(world.remove("a").reason, "no-tile");
    EXPECT_THAT(world.cues(), IsEmpty());
}

TEST_F(GridHosting, ValuesPlayAsTextDoes) {
    World typed{Content()};
    for (const char* line : {"tile a Wall 0 0 0", "tile b Wall 0 1 0", "tile c Floor 0 1 0", "hit a 1.5", "remove b"}) {
        typed.apply(line);
    }
    world.hit("a", 1.5);
    world.remove("b");
    EXPECT_EQ(world.snapshot(), typed.snapshot());
}

TEST_F(GridHosting, RemembersEveryLabel) {
    for (int x = 1; x < 300; ++x) ASSERT_TRUE(world.place({std::to_string(x), "Wall", x}).accepted());
    for (int x = 1; x < 300; ++x) ASSERT_EQ(world.state().tile(std::to_string(x)).value().x, x);
}

TEST_F(GridHosting, RefusesBadValuesAndChangesNothing) {
    const std::string before = world.snapshot();
    EXPECT_THAT([&] { world.place({"d", "Wal"}); }, ThrowsMessage<Error>(HasSubstr("did you mean \"Wall\"?")));
    EXPECT_THAT([&] { world.place({"d", "Wall", 0, 0, 0, 45}); }, ThrowsMessage<Error>(HasSubstr("45 degrees")));
    EXPECT_THAT([&] { world.place({"", "Wall"}); }, ThrowsMessage<Error>(HasSubstr("no label")));
    EXPECT_THAT([&] { world.hit("a", std::nan("")); }, ThrowsMessage<Error>(HasSubstr("the damage is")));
    EXPECT_THAT([&] { world.remove("never"); }, ThrowsMessage<Error>(HasSubstr("no tile was ever placed")));
    EXPECT_THAT([] { Content({.tile_types = {{"A", 1 << 14}}}); }, ThrowsMessage<Error>(HasSubstr("means nothing")));
    EXPECT_EQ(world.snapshot(), before);
}

TEST(GridGame, TypesFromMemoryHaveTheirOwnCellAndAreRecorded) {
    const Content content(
        {.tile_types = {{"Fence", 0x20, 0xFF8000, 60, {0, 0, -6}, 180}}, .cell_width = 12, .cell_height = 8});
    Tile fence = content.snap({13, 1, -1, 80});
    fence.label = "my fence";
    fence.type = "Fence";
    EXPECT_EQ(content.asset_pose(fence), (Pose{12, 4, -6, 270}));

    const TemporaryFolder folder;
    World world(content);
    world.start_recording(folder / "game.stlog");
    world.place(fence);
    world.finish_recording();
    EXPECT_EQ(world.state().tile("my fence").value().health, 60);
    const test::ShellResult shown = test::shell(
        "stockade show game.stlog -o out && stockade replay out/game.scenario && cat out/*.lua", folder.path());
    EXPECT_THAT(shown.out, HasSubstr("CELL_DIMENSIONS = Vector3.new(12, 8, 12)")) << shown.err;
}

TEST(GridGame, TheExampleCanBeLostAndWon) {
    const std::string out =
        test::shell(R"(printf '%s\n' 'ghost 2 2' 'build 0 0' 'build 1 1' 'look 1 1' 'shoot 0 0' 'shoot 0 0' \
                                          'build 2 0' 'build 2 1' 'build 2 2' | stockade-grid-game)")
            .out;
    for (const char* line :
         {"red: unsupported", "block2 touches block1", "tile-fell block2", "the flag with 5 blocks"}) {
        EXPECT_THAT(out, HasSubstr(line));
    }
}

}  // namespace
}  // namespace stockade::api
