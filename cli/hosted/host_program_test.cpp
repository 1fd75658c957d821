#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <stockade/program.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "testing/files.hpp"

namespace stockade::api {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class HostProgram : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(HostProgram, TellsAnInvariantWhatChanged) {
    std::vector<std::string> seen;
    const auto note = [&](const Step& step) {
        std::string& line = seen.emplace_back();
        for (const std::string& label : step.changed) {
            line += step.state.tile(label) ? "tile " : step.state.structure(label) ? "structure " : "gone ";
        }
        return std::vector<Violation>{};
    };
    const auto log = folder.write("game.scenario",
                                  "place f Fence\nopen f\ntile low Wall 0 0 0\ntile high Wall 0 1 0\nsave\nrestart\n"
                                  "remove low\n");
    EXPECT_EQ(run_program({"host", "replay", log, "--brief"}, {{"noting", note}}), 0);
    EXPECT_THAT(seen, ElementsAre("structure ", "tile ", "tile ", "", "structure tile tile ", "gone gone "));
}

TEST_F(HostProgram, TellsAnInvariantTheActionAndItsVerdict) {
    std::vector<Action> actions;
    std::vector<std::string> reasons;
    const auto note = [&](const Step& step) {
        actions.push_back(step.action);
        reasons.push_back(step.verdict.reason);
        EXPECT_EQ(step.state.tile(step.action.label).has_value(), step.verdict.accepted());
        return std::vector<Violation>{};
    };
    const auto log = folder.write("game.scenario", "tile a Wall 1 0 -2 rot=90\ntile b Floor 0 9 0\nhit a 2.5\n");
    EXPECT_EQ(run_program({"host", "replay", log, "--brief"}, {{"noting", note, true}}), 0);
    ASSERT_THAT(reasons, ElementsAre("", "unsupported", ""));
    EXPECT_THAT(std::tie(actions[0].verb, actions[0].type, actions[0].x, actions[0].z, actions[0].rotation),
                testing::FieldsAre("tile", "Wall", 1, -2, 90));
    EXPECT_EQ(actions[2].amount, 2.5);
}

TEST_F(HostProgram, RefusesAnInvariantThatCannotBeReported) {
    const auto holds = [](const Step& /*step*/) { return std::vector<Violation>{}; };
    const auto refusal = [](const std::vector<Invariant>& invariants) {
        try {
            return std::to_string(run_program({"host", "--version"}, invariants));
        } catch (const Error& error) {
            return std::string(error.what());
        }
    };
    EXPECT_THAT(refusal({{"", holds}}), HasSubstr("malformed name"));
    EXPECT_THAT(refusal({{"My Rule", holds}}), HasSubstr("malformed name"));
    EXPECT_THAT(refusal({{"no-conflict", holds}}), HasSubstr("the name of another"));
    EXPECT_THAT(refusal({{"mine", holds}, {"mine", holds}}), HasSubstr("the name of another"));
    EXPECT_THAT(refusal({{"mine", nullptr}}), HasSubstr("has no check"));
}

TEST_F(HostProgram, TheExampleFindsShrinksAndShowsABreakOfItsOwnRule) {
    const auto run = [&](const std::string& command) { return test::shell(command, folder.path()); };
    const test::ShellResult demo = run("stockade-example");
    ASSERT_EQ(demo.status, 0) << demo.out << demo.err;
    EXPECT_THAT(demo.out, AllOf(HasSubstr("offer wall_base_up"), HasSubstr("players can crawl under the gate")));
    EXPECT_EQ(run("stockade replay findings").status, 0);
    EXPECT_EQ(run("stockade-example replay findings").status, 1);

    folder.write("long.scenario", "tile t Wall 0 0 0\n" +
                                      read_file(test::source_path("corpora/scenarios/fence-gate-raid.scenario")) +
                                      "place gate Fence\n");
    EXPECT_EQ(run("grep -v -e wall_wood_down -e ^expect long.scenario >open.scenario").status, 0);
    const Json shrunk = parse_json(run("stockade-example shrink open.scenario -o short.scenario --json").out, "out");
    EXPECT_EQ(shrunk["invariant"], "gate-has-panel");
    EXPECT_EQ(shrunk["part"], "wall_gate");
    EXPECT_LT(shrunk["steps"], shrunk["steps_before"]);
    EXPECT_EQ(run("stockade-example view short.scenario -o page.html && grep -q crawl page.html").status, 0);
}

TEST_F(HostProgram, OneThatOnlyPlaysHoldsNoCommandLineFuzzerOrGate) {
    const auto symbols_of = [](const std::string& program) {
        return test::shell("nm --demangle --defined-only \"$(command -v " + program + ")\"").out;
    };
    const std::string player = symbols_of("stockade-player");
    const std::string whole = symbols_of("stockade-example");
    EXPECT_THAT(player, HasSubstr("stockade::api::World::apply"));
    for (const char* name : {"stockade::cli::", "stockade::gate::", "stockade::Generator::"}) {
        EXPECT_NE(whole.find(name), std::string::npos) << name;
        EXPECT_EQ(player.find(name), std::string::npos) << name;
    }
}

}  // namespace
}  // namespace stockade::api
