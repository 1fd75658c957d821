// An engine's own verbs and values, and a host's own invariants, through every command.
#include <string>
#include <vector>

#include <stockade/program.hpp>

#include "testing/flawed_game_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OwnVocabulary : public test::FlawedGameFixture {
protected:
    const std::string header = "needs engine\nengine-types Block Flag\n";
};

TEST_F(OwnVocabulary, AValueIsJudgedOnTheServerAndOnAClient) {
    folder.write("log.scenario", header + R"(connect 1
tile a Block 0 0 0
do upgrade a
expect value a level 1.0
expect value a level 1 client=1
tile b Block 0 5 0
expect refused
do upgrade a
expect value a level 1 client=1
expect value a colour red
)");
    const Json replay = json_of("stockade replay log.scenario" + engine("has-clients"));
    EXPECT_EQ(replay["violations"], Json::array());
    ASSERT_EQ(replay["failed_expectations"].size(), 2U) << replay;
    EXPECT_EQ(replay["failed_expectations"][0]["line"], 11);
    EXPECT_EQ(replay["failed_expectations"][1]["line"], 12);
}

TEST_F(OwnVocabulary, AVerbOutlastsShrinkingAndABinaryLog) {
    const std::string needed = "tile b Block 0 0 0\ndo upgrade b \"in red\"\ndo upgrade b b/door\ndo upgrade b\n";
    folder.write("log.scenario", header + "tile a Flag 3 0 3\ndo upgrade a\n" + needed);
    EXPECT_EQ(json_of("stockade shrink log.scenario -o short.stlog" + engine())["steps"], 4);
    const std::string shown = run("stockade show short.stlog").out;
    EXPECT_THAT(shown, HasSubstr("needs engine\n"));
    EXPECT_THAT(shown, testing::EndsWith(needed));
    EXPECT_THAT(each(json_of("stockade replay short.stlog" + engine())["violations"], "cause"),
                ElementsAre("upgraded too often"));
    EXPECT_EQ(json_of("stockade view short.stlog -o page.html" + engine())["opening"], 4);
    EXPECT_THAT(text_of("page.html"), HasSubstr("do upgrade b b/door"));
    for (const std::string log : {"log.scenario", "short.stlog"}) EXPECT_EQ(run("stockade replay " + log).status, 2);
}

TEST_F(OwnVocabulary, AValueAfterASkippedVerbIsNotJudged) {
    folder.write("log.scenario", header + "tile a Block 0 0 0\ndo paint a\nexpect value a colour red\n");
    EXPECT_EQ(run("stockade replay log.scenario" + engine()).status, 3);
}

TEST_F(OwnVocabulary, AFailedValueIsShrunk) {
    folder.write(
        "log.scenario",
        header + "tile x Flag 3 0 3\ntile b Block 0 0 0\ndo upgrade x\ndo upgrade b\nexpect value b level 2\n");
    EXPECT_EQ(json_of("stockade shrink log.scenario -o short.scenario" + engine())["steps"], 2);
    EXPECT_EQ(json_of("stockade replay short.scenario" + engine())["failed_expectations"][0]["message"],
              "expected level of b to be 2, but found 1");
}

TEST_F(OwnVocabulary, DiffTellsVerbsApartByTheirWords) {
    folder.write("red.scenario", "tile a Wall 0 0 0\ndo paint a red\n");
    folder.write("blue.scenario", "tile a Wall 0 0 0\ndo paint a blue\n");
    run("stockade replay red.scenario --record red.stlog");
    EXPECT_EQ(run("stockade diff red.scenario red.stlog").status, 0);
    EXPECT_EQ(run("stockade diff blue.scenario red.stlog").status, 1);
}

TEST_F(OwnVocabulary, AVerbIsImportedFromAConsole) {
    folder.write("console.txt", "[stockade] tile a Block 0 0 0 rot=0 => ok\n[stockade] do upgrade a => ok\n");
    run("stockade import console.txt -o live.scenario");
    EXPECT_THAT(json_of("stockade replay live.scenario" + engine())["listed"], ElementsAre("a", "a/level=1"));
    EXPECT_EQ(json_of("stockade view live.scenario -o page.html")["steps"], 2);
}

TEST_F(OwnVocabulary, AHostsInvariantIsCheckedOnAnEngine) {
    const std::string raid = test::source_path("corpora/scenarios/fence-gate-raid.scenario").string();
    run("grep -v -e wall_wood_down -e ^expect " + raid + " >open.scenario");
    EXPECT_THAT(
        each(json_of("stockade-example replay open.scenario --engine 'stockade engine'")["violations"], "invariant"),
        ElementsAre("gate-has-panel"));
}

TEST_F(OwnVocabulary, AHostsInvariantThatNeedsGeometryIsAGapOnAnEngine) {
    const auto asks = [](const api::Step& step) {
        static_cast<void>(step.state.hash());
        return std::vector<api::Violation>{};
    };
    const std::string log = folder.write("log.scenario", "tile a Block 0 0 0\n").string();
    const std::string command = "python3 -SB " + (folder / "game.py").string();
    const std::string sarif = (folder / "s.json").string();
    EXPECT_EQ(
        api::run_program({"host", "replay", log, "--brief", "--engine", command, "--sarif", sarif}, {{"asks", asks}}),
        3);
    EXPECT_THAT(each(json_in("s.json")["runs"][0]["results"], "ruleId"), ElementsAre("invariant-not-checked"));
}

}  // namespace
}  // namespace stockade::cli
