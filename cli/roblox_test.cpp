// The commands on a Roblox project.
#include "testing/command_fixture.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RobloxProject : public test::CommandFixture {
protected:
    RobloxProject() {
        bring("tiles/kit", "kit");
        bring("seeds/roblox_xml", "xml");
        bring("seeds/roblox_binary", "binary");
    }
};

TEST_F(RobloxProject, EveryFormGivesItsTiles) {
    for (const std::string path : {"kit", "kit/default.project.json", "xml/kit.rbxmx", "xml/place.rbxlx",
                                   "binary/lz4.rbxm", "binary/zstd.rbxl"}) {
        EXPECT_THAT(
            run("stockade catalog " + path).out,
            HasSubstr(
                "health 300\n  its model is turned 180 degrees, at (0, 0, -6) from the centre of a 12 x 8 x 12 cell"))
            << path;
    }
    EXPECT_EQ(run("stockade fuzz kit --runs 3 --reference").status, 0);
}

TEST_F(RobloxProject, CheckLintsTheAssetsAndSaysWhatItDidNotRead) {
    edit("xml/place.rbxlx", "NumberValue", "IntValue");
    const test::ShellResult check = run("stockade check xml/place.rbxlx");
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, testing::AllOf(HasSubstr("[asset-wrong-class]"), HasSubstr("voxel terrain")));
}

TEST_F(RobloxProject, AnErrorInTheTableHasItsInstanceAndLine) {
    edit("xml/kit.rbxmx", "HEALTH = health", "HEALTH = workspace.Gravity");
    EXPECT_THAT(run("stockade catalog xml/kit.rbxmx").err,
                HasSubstr("kit.rbxmx/BuildingSystem/Libraries/Grid/ObjectTypeConfigurations:9:"));
}

// The image is level at 144 of 256: 16 studs up by default, and 32 at twice the height. The kit's cell is 8 high.
TEST_F(RobloxProject, TerrainFollowsItsHeightAndTheTablesCell) {
    bring("seeds/heightmap", "maps");
    const auto stands_at = [&](const std::string& directive, const std::string& options) {
        folder.write("game.scenario",
                     "content kit\nterrain maps/grey.jpg\n" + directive +
                         "tile y1 Floor 0 1 0\ntile y2 Floor 0 2 0\ntile y4 Floor 0 4 0\ntile y5 Floor 0 5 0\n");
        return json_of("stockade replay game.scenario --reference --record game.stlog" + options)["tiles"];
    };
    EXPECT_THAT(stands_at("", ""), ElementsAre("y2"));
    EXPECT_THAT(stands_at("", " --terrain-height 512"), ElementsAre("y4"));
    EXPECT_THAT(stands_at("terrain-height 512\n", ""), ElementsAre("y4"));
    EXPECT_THAT(json_of("stockade show game.stlog -o out >/dev/null && stockade replay out/game.scenario")["tiles"],
                ElementsAre("y4"));
    EXPECT_THAT(run("stockade check maps/grey.jpg --terrain-height 0").err, HasSubstr("from 1 to 16384"));
}

}  // namespace
}  // namespace stockade
