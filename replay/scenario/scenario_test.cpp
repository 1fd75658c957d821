#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "replay/replay_json.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/story.hpp"
#include "replay/suite.hpp"
#include "testing/files.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using test::fence_site;
using testing::AllOf;
using testing::HasSubstr;

std::string story_of(Replay& replay) {
    Storyteller storyteller(replay);
    std::string story;
    while (replay.has_next()) story += storyteller.tell_step(replay.advance());
    replay.finish();
    return story + storyteller.tell_news();
}

Hash hash_after(std::string_view scenario) {
    Replay replay(test::open_text(scenario));
    story_of(replay);
    return replay.game().state().world()->hash();
}

TEST(Scenarios, EveryOneInTheCorpusPasses) {
    const auto logs = logs_under(std::array{test::source_path("corpora/scenarios"), test::source_path("corpora/mods")});
    EXPECT_GE(logs.size(), 23);
    for (const std::filesystem::path& log : logs) {
        Replay replay(open_log(log));
        const std::string story = story_of(replay);
        EXPECT_TRUE(replay.passed()) << log << '\n' << story;
    }
}

TEST(Scenarios, EveryKindOfExpectationCanFail) {
    for (const std::string expectation : {"refused conflict", "built f", "built f base wall_gate", "sync f 1 0 1",
                                          "gate f full", "slot f Material_Nails 98", "slot f Material_L1_Nails 1",
                                          "ground Nail 1", "gone f", "tiles f", "violation no-conflict"}) {
        Replay replay(test::open_text(fence_site + "expect " + expectation + "\nwait 1\n"));
        EXPECT_THAT(story_of(replay), HasSubstr("test.scenario:6: expected")) << expectation;
        EXPECT_FALSE(replay.passed());
        EXPECT_EQ(replay.steps(), 6) << "replay carries on";
    }
}

TEST(Scenarios, AMistakeNamesItsPlaceItsCauseAndTheWayOut) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"biuld f base", "2:1: error: there is no action", "did you mean \"build\""},
        {"place g Fense", "2:9: error: there is no structure type", "did you mean \"Fence\""},
        {"build F base", "2:7: error: no earlier `place` or `tile` names the label \"F\"", "did you mean \"f\""},
        {"build f bsae Shovel", "there is no part", "did you mean \"base\""},
        {"build f base Shovle", "there is no tool", "did you mean \"Shovel\""},
        {"attach f Material_Nail", "there is no slot", "did you mean \"Material_Nails\""},
        {"destroy f base", "2:15: error: the tool is missing", "destroy LABEL PART TOOL"},
        {"repair f base", "the tool is missing", "repair LABEL PART TOOL"},
        {"attach f Material_Nails 0", "not a whole number from 1 to 2147483647", "[COUNT]"},
        {"attach f Material_Nails 1.5", "not a whole number", "[COUNT]"},
        {"wait 2147483648", "not a whole number from 0 to 2147483647", "MILLISECONDS"},
        {"wait -1", "not a whole number", "MILLISECONDS"},
        {"damage f Body 1e3", "not a number from 0 to", "digits"},
        {"damage f Body 99999999999999999999", "not a number from 0 to", "digits"},
        {"tile t Wall 0 0 0 rot=45", "turns by quarters", "rot=0"},
        {"open f close f", "2:8: error: \"close\" does not belong here", "one to a line"},
        {"open f by=2", "\"by=2\" does not belong here", "open LABEL"},
        {"fold f by=65", "from 1 to 64", "by=PLAYER"},
        {"begin open f", "cannot be begun", "take time"},
        {"rules standard", "comes after an action", "top of the file"},
        {"place \"g Fence", "never closed", "quote"},
        {"expect refused confict", "there is no reason", "did you mean \"conflict\""},
        {"expect ground Nails 1", "there is no item", "did you mean \"Nail\""},
        {"expect violation cascade-compleat", "there is no invariant", "did you mean \"cascade-complete\""},
        {std::string("wait\0", 5), "neither scenario text nor a binary log", "`import`"},
        {"label g 0", "already in use", "another"},
        {"wait " + std::string(70'000, '1'), "64 KiB", "fix"},
    };
    for (const auto& [line, cause, fix] : cases) {
        const std::string scenario = "place f Fence\n" + line;
        EXPECT_THAT(test::error_of([&] { hash_after(scenario); }),
                    AllOf(HasSubstr("test.scenario:2"), HasSubstr(cause), HasSubstr(fix)));
    }
    EXPECT_THAT(test::error_of([] { hash_after("content nowhere.cpp"); }),
                AllOf(HasSubstr("test.scenario:1:9"), HasSubstr("relative")));
    EXPECT_THAT(test::error_of([] { hash_after("set disableBaseDamge 1"); }),
                HasSubstr("did you mean \"disableBaseDamage\""));
    EXPECT_THAT(test::error_of([] { hash_after("expect accepted"); }), HasSubstr("no action comes before"));
}

TEST(Scenarios, ReadTheSameHoweverTheyAreTyped) {
    const Hash clean = hash_after(
        "content rules/oddities.cpp\nplace f Fence\nattach f Material_WoodenLogs 2 ruined\ndamage f Body 0.5\n");
    EXPECT_EQ(clean, hash_after("\xEF\xBB\xBF"
                                "CONTENT rules\\oddities.cpp # why\r\n\r\n\tPlace  \"f\"\u00A0FENCE#x\r\n"
                                "ATTACH f material_woodenlogs Ruined 2\r\ndamage f body .5009"));
}

TEST(Scenarios, DefaultToTheGamesRulesOnlyWithAUsersConfig) {
    EXPECT_EQ(test::log_from("").header.setup.rules, RuleSet::standard);
    EXPECT_EQ(test::log_from("content defects.cpp").header.setup.rules, RuleSet::dayz_1_29);
}

TEST(Story, TellsEachStepAndKeepsLabelsAsText) {
    Replay replay(test::open_text(
        fence_site + "build f wall_base_up Shovel\nbuild f wall_base_up Hammer\ntile \x1B[2J Wall 0 0 0\n"));
    EXPECT_THAT(story_of(replay), AllOf(HasSubstr("refused: wrong-tool\n"),
                                        HasSubstr("ok: 4 WoodenPlank used; 8 Nail used; wall_base_up built\n"),
                                        HasSubstr("tile \\x1b[2J Wall"), Not(HasSubstr("\x1B"))));
}

TEST(ReplayJson, HasTheStateThatScriptsRead) {
    Replay replay(test::open_text(
        fence_site + "damage f Body 0.25\ntile t Wall 0 0 0\nplace s ShelterSite\nexpect gone t\nwait 1\n"));
    replay.stop_after(8);
    story_of(replay);
    const Json json = to_json(replay, std::array{UnacceptedStep{4, Outcome::refused, "conflict"}});
    EXPECT_EQ(json["steps"], 8);
    EXPECT_EQ(json["refused"].dump(), R"([{"step":4,"reason":"conflict"}])");
    EXPECT_EQ(json["failed_expectations"].at(0)["line"], 9);
    EXPECT_THAT(
        json["structures"]["f"].dump(),
        HasSubstr(
            R"({"type":"Fence","built":["base"],"sync":[1,0,0],"gate":"none","open":false,"deleting":false,)"
            R"("slots":{"Material_Nails":99,"Material_WoodenPlanks":20,"Material_WoodenLogs":2},"health":{"Body":99.75,"Wall_Base_Down":12000,)"));
    EXPECT_EQ(json["ground"].dump(), R"({"FenceKit":1})");
    EXPECT_EQ(json["tiles"].dump(), R"(["t"])");
}

}  // namespace
}  // namespace stockade
