// Playing a mod's own items and actions, and telling how much of it ran.
#include <string>
#include <utility>
#include <vector>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::HasSubstr;

/// Of its four methods, play reaches all but `Unused`.
class CoveredMod : public test::MiniatureGame {
protected:
    CoveredMod() {
        script("override void SetActions() { AddAction(ActionKnock); AddAction(ActionKick); }\nvoid Unused() {}", R"(
class ActionKnock: Action { override void OnExecuteServer(ActionData job) { Print("knock"); } }
class ActionKick: Action { override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return false; } })");
        edit("mod/config.cpp", R"(required_parts[]={"floor","post"})", R"(required_parts[]={"floor"})");
        edit("mod/config.cpp", R"(required_parts[]={"floor","beam"})", R"(required_parts[]={"floor"})");
    }
};

TEST_F(CoveredMod, CheckTellsWhatRanAndWhatRefused) {
    const test::ShellResult result = run("stockade check mod --game game --coverage mod.info");
    EXPECT_EQ(result.status, 0) << result.out;
    EXPECT_THAT(result.out, HasSubstr("3 of 4 methods (75%)"));
    EXPECT_THAT(result.out, HasSubstr("ActionKick.ActionCondition refused"));
    EXPECT_THAT(read_file(folder / "mod.info"), HasSubstr("FN:4,Coop.Unused\nFNDA:0,Coop.Unused\n"));
}

TEST_F(CoveredMod, TooLittleCoverageIsInconclusive) {
    folder.write("a.scenario", "content mod\nplace c Coop\ndo ActionKnock c\n");
    const std::string replay = "stockade replay a.scenario --game game";
    EXPECT_EQ(json_of(replay)["coverage"]["methods"], Json({{"run", 2}, {"total", 4}}));
    EXPECT_EQ(run(replay + " --require-coverage 50").status, 0);
    EXPECT_EQ(run(replay + " --require-coverage 51").status, 3);
    EXPECT_EQ(run(replay + " --require-coverage 101").status, 2);
    EXPECT_EQ(run("stockade fuzz --runs 1 --require-coverage 1").status, 3) << "no script ran";
    EXPECT_THAT(run(replay + " -v").err, HasSubstr("coop.c:7: knock"));
}

TEST_F(CoveredMod, ShardsAddUpToWhatOneMachineCovers) {
    const std::string fuzz = "stockade fuzz mod --game game --runs 8";
    const Json whole = json_of(fuzz)["coverage"];
    EXPECT_EQ(whole["actions"], Json({{"run", 1}, {"total", 2}}));
    run(fuzz + " --shard 0/2 --out a; " + fuzz + " --shard 1/2 --out b");
    EXPECT_EQ(json_of("stockade merge a b --out merged")["coverage"], whole);
}

using OwnMoves = test::MiniatureGame;

TEST_F(OwnMoves, FindTheSameWithAnyNumberOfJobs) {
    folder.write("mod/items/config.cpp",
                 "class CfgVehicles { class Inventory_Base; class Egg: Inventory_Base { scope = 2; }; };");
    script("", R"(class Egg: ItemBase { int shakes; override void SetActions() { AddAction(ActionShake); }
        string StockadeCheck() { if (shakes > 1) return "it is scrambled"; return ""; } }
        class ActionShake: ActionContinuousBase { override bool HasTarget() { return false; }
        override void OnFinishProgressServer(ActionData job) { Egg.Cast(job.tool).shakes++; } })");
    const std::string fuzz = "stockade fuzz mod --game game --runs 16 --jobs ";
    const Json alone = json_of(fuzz + "1");
    const Json together = json_of(fuzz + "3");
    EXPECT_EQ(together["findings"], alone["findings"]);
    EXPECT_EQ(together["coverage"], alone["coverage"]);

    folder.write("found.scenario", finding_in(alone, "own-rule").value("scenario", ""));
    const Json replayed = json_of("stockade replay found.scenario --game game");
    EXPECT_EQ(replayed["passed"], false);
    EXPECT_EQ(replayed["steps"], 3);
}

using ScriptState = test::MiniatureGame;

TEST_F(ScriptState, ReplayTellsAFailuresPlaceStackAndLocals) {
    script("void Count(int hens) { Object nest; nest.GetType(); }");
    const Json violation = replayed("call c Count 4")["violations"].at(0);
    EXPECT_THAT(violation.value("file", ""), EndsWith("coop.c"));
    EXPECT_EQ(violation["line"], 3);
    EXPECT_EQ(violation["stack"][0]["function"], "Coop.Count");
    EXPECT_EQ(violation["locals"], Json({{"hens", "4"}, {"nest", "null"}}));
    EXPECT_THAT(told("call c Count 4"), HasSubstr("hens = 4"));
}

TEST_F(ScriptState, TheProfileIsGivenWithAGame) {
    script(R"(bool IsSetUp() { return FileExist("$profile:coop.json"); })");
    folder.write("profile/coop.json", "{}");
    folder.write("a.scenario", "content mod\nplace c Coop\nexpect value c IsSetUp() 1\n");
    EXPECT_EQ(run("stockade replay a.scenario --game game --profile profile").status, 0);
    EXPECT_EQ(run("stockade replay a.scenario --game game").status, 1);
    EXPECT_EQ(run("stockade check mod --profile profile").status, 2);
}

/// A case of corpora/play, and the rule that it breaks.
using PlayCase = std::pair<std::string, std::string>;
struct RealGamePlay : test::RealGame, testing::WithParamInterface<PlayCase> {};

TEST_P(RealGamePlay, CheckFindsTheFaultAndPassesItsFix) {
    const auto& [name, rule] = GetParam();
    bring("play/" + name, "case");
    const bool has_a_fix = exists(folder / "case/good");
    EXPECT_THAT(
        outline_of(json_of(has_a_fix ? "stockade check case/bad --game game" : "stockade check case --game game")),
        Contains("error " + rule));
    if (has_a_fix) {
        EXPECT_EQ(run("stockade check case/good --game game").status, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Corpus, RealGamePlay,
                         testing::ValuesIn(std::vector<PlayCase>{
                             {"kit-null", "no-script-error"},
                             {"lock-never-saved", "no-script-error"},
                             {"deployable-storage", "no-script-error"},
                             {"hollow-player", "no-script-error"},
                             {"error-is-swallowed", "no-script-error"},
                             {"kit-twice", "materials-conserved"},
                             {"kit-lost", "materials-conserved"},
                             {"action-duplicates-kit", "materials-conserved"},
                             {"action-opens-locked-gate", "locks-hold"},
                             {"gate-open-not-synced", "clients-converge"},
                             {"remote-call", "clients-converge"},
                         }),
                         [](const auto& each) {
                             std::string name = each.param.first;
                             std::erase(name, '-');
                             return name;
                         });

using RealGameScenarios = test::RealGame;

TEST_F(RealGameScenarios, TellABadModFromItsFix) {
    for (const std::string name : {"stranger", "raid-hit", "carry-off"}) {
        bring("play/" + name, "case");
        const std::string replay = "stockade replay case/*.scenario --game game --content case/";
        EXPECT_EQ(run(replay + "bad").status, 1) << name;
        EXPECT_EQ(run(replay + "good").status, 0) << name;
    }
}

TEST_F(RealGameScenarios, AModsLockIsNotBlamedForWhatTheStockLockDoesToo) {
    folder.write("mod/config.cpp", R"(class CfgPatches { class Latches {}; };
        class CfgMods { class Latches { class defs { class worldScriptModule { files[] = {"mod/4_World"}; }; }; }; };
        class CfgVehicles { class Inventory_Base;
            class Latch: Inventory_Base { scope = 2; inventorySlot[] = {"Att_CombinationLock"}; }; };)");
    folder.write("mod/4_World/latch.c", R"(modded class Fence {
        override bool IsLocked() { return FindAttachmentBySlotName("Att_CombinationLock") != null; } })");
    folder.write("a.scenario",
                 "needs game\ncontent mod\nplace a Fence\nattach a Material_WoodenLogs 2\nbuild a base Shovel\n"
                 "attach a Material_WoodenPlanks 8\nattach a Material_Nails 16\nbuild a wall_base_down Hammer\n"
                 "build a wall_base_up Hammer\nattach a Material_MetalWire\nbuild a wall_gate Pliers\n"
                 "attach a Att_CombinationLock item=Latch\ndamage a Wall_Gate 100\n");
    const test::ShellResult result = run("stockade replay a.scenario --game game");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_THAT(result.out, HasSubstr("the game does this without mods too"));
}

}  // namespace
}  // namespace stockade
