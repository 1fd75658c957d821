// Engines of other designs than ours, with and without the words of `describe` that they need.
#include <string>

#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::HasSubstr;

struct DesignCase {
    std::string game;  ///< a class of corpora/engines/designs.py
    std::string words;
    std::vector<std::string> findings;
    std::string advice = {};  ///< that the output must have

    friend std::ostream& operator<<(std::ostream& stream, const DesignCase& each) {
        return stream << each.game << ' ' << each.words;
    }
};

class Designs : public test::CommandFixture {
protected:
    Designs() { copy(test::source_path("corpora/engines/designs.py"), folder / "designs.py"); }

    static std::string engine(const std::string& game) { return " --engine 'exec python3 designs.py " + game + "'"; }
};

class EachDesign : public Designs, public testing::WithParamInterface<DesignCase> {};

TEST_P(EachDesign, GetsItsFindingsAndNoOthers) {
    const auto& [game, words, findings, advice] = GetParam();
    // An error costs a new process.
    const std::string runs = game == "TwoCrashes" || game == "OwnVerbs" || game == "FreeAngle" ? "24" : "300";
    const test::ShellResult result = run("stockade fuzz --json --jobs 1 --runs " + runs + engine(game + ' ' + words));
    EXPECT_EQ(result.status, findings.empty() ? 0 : 1) << result.err;
    const Json output = parse_json(result.out, "output");
    std::vector<std::string> ids;
    for (const Json& finding : output["findings"]) ids.push_back(finding["id"]);
    EXPECT_EQ(ids, findings) << output["findings"].dump(1);
    EXPECT_THAT(result.out, HasSubstr(advice));
}

INSTANTIATE_TEST_SUITE_P(Sound, EachDesign,
                         testing::ValuesIn(std::vector<DesignCase>{
                             {"Costs"},
                             {"Costs", "wallet=ground/Coin"},
                             {"HiddenCosts"},
                             {"Rent"},
                             {"Rent", "wallet=ground/Coin"},
                             {"FirstSaleBonus", "wallet=ground/Coin"},
                             {"StricterToPlace", "stricter-to-place"},
                             {"NeverCollapses", "never-falls"},
                             {"Replaces", "replaces"},
                             {"ReplacesWide", "replaces"},
                             {"AcceptThenFall", "settles"},
                             {"Sand", "settles"},
                             {"Slides", "settles"},
                             {"HighGround", "y=64..128"},
                             {"Moves", "players=2 do:move=label,cell"},
                         }));

INSTANTIATE_TEST_SUITE_P(WithoutItsWord, EachDesign,
                         testing::ValuesIn(std::vector<DesignCase>{
                             {"StricterToPlace", "", {"nothing-floats"}, "`stricter-to-place`"},
                             {"NeverCollapses", "", {"nothing-floats"}, "`never-falls`"},
                             {"Replaces", "", {"action-takes-effect", "no-overlap"}, "`replaces`"},
                             {"AcceptThenFall", "", {"action-takes-effect"}, "`settles`"},
                             {"Sand", "", {"no-overlap"}, "`settles`"},
                         }));

INSTANTIATE_TEST_SUITE_P(
    Faulty, EachDesign,
    testing::ValuesIn(std::vector<DesignCase>{
        {"TwoBugs", "", {"nothing-floats", "nothing-floats"}},
        {"TwoCrashes", "", {"no-engine-failure", "no-engine-failure"}},
        {"LogsErrors", "", {"no-engine-failure"}},
        {"FreeAngle", "turn=45", {"no-engine-failure"}, "rot=45"},
        {"OneWayOverlap", "", {"order-independent"}},
        {"PartialOverlap", "size:Room=4x1x1 z=0..0", {"no-overlap", "order-independent"}},
        {"OwnVerbs", "do:upgrade=label do:move=label,cell", {"no-engine-failure", "no-engine-failure"}},
        {"RefundDupe", "wallet=ground/Coin", {"materials-conserved"}, "10 more in ground/Coin"},
        {"WideUpstairs", "never-falls z=0..0 size:Office=4x1x1 size:Hall=12x1x1", {"no-engine-failure"}},
        {"WorldEdge", "x=-70..69 z=-70..69", {"no-engine-failure"}, "Block 70 0"},
        {"Flat", "players=2 owners", {"owner-only"}, "by=2"},
        // A word excuses its own design, and nothing more.
        {"CostsAndKeepsThePlace", "", {"history-independent"}},
        {"StricterAndHangs", "stricter-to-place", {"nothing-floats"}},
        {"Stacks", "never-falls", {"collapse-minimal"}},
        {"ReplacesANeighbour", "replaces", {"collapse-minimal"}},
        {"ReplacesOnlyWood", "replaces", {"no-overlap"}},
        {"AcceptThenHang", "settles", {"nothing-floats"}},
    }));

TEST_F(Designs, ABaselineDoesNotHideASecondBugOfTheSameKind) {
    const std::string fuzz = "stockade fuzz --runs 300 --baseline known.json";
    ASSERT_EQ(run(fuzz + " --update-baseline" + engine("OneBug")).status, 0);
    EXPECT_EQ(run(fuzz + engine("OneBug")).status, 0);
    EXPECT_EQ(run(fuzz + engine("TwoBugs")).status, 1);
}

TEST_F(Designs, ACampaignThatBuiltLittleOrNothingIsInconclusive) {
    for (const auto& [game, advice] : {std::pair("HighGround", "`y=64..128`"), std::pair("TinyPlot", "only ")}) {
        const test::ShellResult result = run("stockade fuzz --runs 8 --seed 2" + engine(game));
        EXPECT_EQ(result.status, 3) << result.out;
        EXPECT_THAT(result.out, HasSubstr(advice));
    }
}

TEST_F(Designs, ABadDescriptionIsBadInput) {
    for (const auto& [words, cause] :
         std::vector<std::pair<std::string, std::string>>{{"never-fall", "did you mean \"never-falls\""},
                                                          {"y=5..1", "empty range"},
                                                          {"turn=22.5", "whole numbers from 1 to 360"},
                                                          {"size:Blok=1x1x1", "names no type"},
                                                          {"size:Block=2x2", "three sides"},
                                                          {"owners", "players=2"},
                                                          {"do:paint=colour", "unknown kind"},
                                                          {"do:paint=label", "skips `do paint`"}}) {
        const test::ShellResult result = run("stockade fuzz --runs 20" + engine("Flat " + words));
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
}

TEST_F(Designs, PlayersAndFreeAnglesGoThroughBothKindsOfLog) {
    for (const auto& [game, line] :
         {std::pair("Flat players=2 owners", "by=2"), std::pair("FreeAngle turn=45", "rot=45")}) {
        ASSERT_EQ(run("rm -rf found; stockade fuzz --runs 20 --out found" + engine(game)).status, 1);
        for (const std::string log : {"found/*.stlog", "found/*.scenario"}) {
            const test::ShellResult result = run("stockade replay " + log + engine(game));
            EXPECT_EQ(result.status, 1);
            EXPECT_THAT(result.out, HasSubstr(line));
        }
    }
}

TEST_F(Designs, VerboseShowsTheExchange) {
    folder.write("a.scenario", "tile a Block 0 0 0 rot=135 by=2\nwait 5\nremove a\n");
    const std::string exchange = run("stockade replay a.scenario -v" + engine("Flat players=2 turn=45")).err;
    for (const char* line : {"tile a Block 0 0 0 rot=135 by=2 => ok", "wait 5 by=1 => skip", "remove a by=1 => ok"})
        EXPECT_THAT(exchange, HasSubstr(line));
}

}  // namespace
}  // namespace stockade::cli
