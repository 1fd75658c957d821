// The commands on a user's tile table and terrain.
#include <gmock/gmock.h>

#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

TEST(GridCommands, CheckLintsATableAndItsTerrain) {
    test::TemporaryFolder folder;
    const std::string table = folder.write("tiles.lua", "return {\n Pin = { OCCUPANCY = 1, CONNECTIVITY = 1 } }");
    const test::ShellResult check = test::shell("stockade check '" + table + "' corpora/seeds/heightmap/grey.jpg");
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, HasSubstr("tiles.lua:2: error: Pin: it has 1 connection point"));
    EXPECT_THAT(check.out, HasSubstr("[terrain-size]"));
}

TEST(GridCommands, ARecordingCarriesItsTilesAndTerrain) {
    test::TemporaryFolder folder;
    const auto last_line_of = [&](const std::string& command) {
        const test::ShellResult result = test::shell(command, folder.path());
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out.substr(result.out.rfind('\n', result.out.size() - 2));
    };
    const std::string scenario = test::source_path("corpora/tiles/lookout.scenario");
    const std::string summary = last_line_of("stockade replay '" + scenario + "' --record lookout.stlog");
    EXPECT_THAT(summary, HasSubstr("passed: 20 steps"));
    EXPECT_EQ(last_line_of("stockade show lookout.stlog -o shown && stockade replay shown/lookout.scenario"), summary);
}

}  // namespace
}  // namespace stockade
