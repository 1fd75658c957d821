#include "replay/viewer/viewer_data.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "testing/files.hpp"

namespace stockade::viewer {
namespace {

using testing::HasSubstr;

ViewerData data_of_file(const std::filesystem::path& log, const ViewerOptions& options) {
    return viewer_data_of([&] { return std::make_unique<Replay>(open_log(log)); }, options);
}

class ViewerDataTest : public testing::Test {
protected:
    ViewerData data_of(const std::string& scenario, const ViewerOptions& options = {}) {
        return data_of_file(folder_.write("log.scenario", scenario), options);
    }

    /// A wall stands from step 1, and an expectation fails after step 25 of 41.
    static std::string long_scenario() {
        std::string text = "tile a Wall 0 0 0\n";
        for (int step = 2; step <= 41; ++step) text += step == 25 ? "wait 1\nexpect tiles\n" : "wait 1\n";
        return text;
    }

private:
    test::TemporaryFolder folder_;
};

TEST_F(ViewerDataTest, PartsAreStandingDamagedFallenOrFloating) {
    const ViewerData raid = data_of_file(test::source_path("corpora/scenarios/cascade-one-level.scenario"), {});
    const Json state = raid.json["states"].back();
    EXPECT_EQ(state["parts"], "suuf");
    EXPECT_EQ(state["sync"].dump(), "[9,0,0]");
    EXPECT_EQ(raid.json["structures"][0]["changes"].back()["fallen"].dump(), "[1,2]");

    // The gate of this one outlives a frame, which is no fault.
    const ViewerData fence = data_of_file(test::source_path("corpora/scenarios/fence-gate-raid.scenario"), {});
    for (const Json& each : fence.json["states"]) EXPECT_THAT(each["parts"].get<std::string>(), Not(HasSubstr("f")));

    const ViewerData chipped = data_of(
        "place f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n"
        "attach f Material_Nails 99\nattach f Material_WoodenPlanks 20\n"
        "build f wall_base_down Hammer\ndestroy f wall_base_down Chainsaw\n");
    EXPECT_THAT(chipped.json["states"].back()["health"].dump(), HasSubstr(",75]"));
}

TEST_F(ViewerDataTest, ACrashTakesAwayAndBringsBack) {
    const ViewerData data = data_of("tile a Wall 0 0 0\ntile b Wall 0 1 0\nsave\nremove a\nplace f Fence\ncrash\n");
    std::string stretches;
    for (const Json& tile : data.json["tiles"]) {
        stretches += fmt::format("{} {} {} {}; ", tile["name"].get<std::string>(), tile["from"].get<int>(),
                                 member_or_null(tile, "until").dump(), tile.value("end", "stands"));
    }
    EXPECT_EQ(stretches, "a 1 4 removed; b 2 4 fell; a 6 null stands; b 6 null stands; ");
    EXPECT_EQ(data.json["structures"][0]["changes"].dump(), R"([{"step":5,"state":0},{"step":6,"state":null}])");
}

TEST_F(ViewerDataTest, ALongLogIsCutAroundItsFirstFailure) {
    const ViewerData data = data_of(long_scenario(), {.steps_max = 10});
    EXPECT_EQ(data.opening, 25U);
    EXPECT_EQ(data.json["steps"].size(), 10U);
    EXPECT_THAT(data.json["notices"].dump(), HasSubstr("only steps 17 to 26 of 41"));
    EXPECT_EQ(data.json["tiles"].at(0)["from"], 16);
}

TEST_F(ViewerDataTest, AnotherOpeningSaysWhichFailuresItLeavesOut) {
    const ViewerData data = data_of(long_scenario(), {.opening = 41, .steps_max = 10});
    EXPECT_EQ(data.opening, 41U);
    EXPECT_THAT(data.json["notices"].dump(), HasSubstr("leaves out 1 failure, the first at step 25"));
    EXPECT_THAT(test::error_of([&] { data_of(long_scenario(), {.opening = 42}); }), HasSubstr("there is no step 42"));
}

}  // namespace
}  // namespace stockade::viewer
