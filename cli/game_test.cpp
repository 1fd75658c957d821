// `--game`, on the miniature game. Those of RealGame run on the one that STOCKADE_GAME names.
#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using test::MiniatureGame;
using test::RealGame;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(MiniatureGame, PlaysEachVerbThroughTheScriptsInStepWithTheCore) {
    folder.write("game.scenario", R"(content mod
place c Coop
build c floor Hammer
expect refused
attach c Material_Nails 7
connect 1
build c floor Hammer
begin build c post Hammer
expect built c floor
wait 7500
expect built c floor post
damage c post 30
wait 10000
restart
expect built c floor post
expect health c post 70
expect slot c Material_Nails 3
dismantle c post Hammer
expect refused
detach c Material_Nails
expect ground Nail 3
damage c floor 100
wait 200
expect gone c
)");
    const test::ShellResult result = run("stockade replay game.scenario --game game --lockstep");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_THAT(result.out, Not(HasSubstr("not checked")));
}

TEST_F(MiniatureGame, LockstepTellsWhereAModPartsFromTheCore) {
    script("override bool CanReceiveAttachment(EntityAI item, int slot) { return false; }");
    EXPECT_EQ(replayed("")["passed"], true);
    EXPECT_THAT(
        run("stockade replay game.scenario --game game --lockstep").out,
        AllOf(HasSubstr("is refused (Coop.CanReceiveAttachment says no"), HasSubstr("and accepted by the core")));
}

TEST_F(MiniatureGame, AScriptErrorHasItsStackAndAScenarioThatReplaysShrinksAndShows) {
    bring("scripts/five-slips");
    const Json output = json_of("stockade check mod --game game");
    EXPECT_EQ(output["findings"].size(), 5U) << output.dump(1);
    EXPECT_THAT(finding_in(output, "sync-round-trip").value("message", ""),
                HasSubstr("loading reads m_Owner, a string, where saving wrote m_Eggs"));
    const Json error = finding_in(output, "no-script-error");
    ASSERT_EQ(error.value("severity", ""), "error");
    EXPECT_THAT(error.value("file", ""), EndsWith("coop.c"));
    EXPECT_EQ(error["line"], 10);
    EXPECT_EQ(error["stack"][0], Json({{"function", "Coop.EEItemDetached"}, {"file", error["file"]}, {"line", 10}}));

    folder.write("found.scenario", error.value("scenario", "") + "wait 1\n");
    EXPECT_EQ(run("stockade replay found.scenario --game game").status, 1);
    EXPECT_EQ(run("STOCKADE_GAME=game stockade replay found.scenario").status, 1);
    EXPECT_EQ(run("stockade replay found.scenario").status, 2);
    EXPECT_EQ(json_of("stockade shrink found.scenario --game game -o short.scenario")["steps"], 3);
    EXPECT_EQ(run("stockade view short.scenario --game game -o page.html").status, 0);
    EXPECT_THAT(read_file(folder / "page.html"), HasSubstr("Coop.EEItemDetached"));
    EXPECT_EQ(json_of("cat short.scenario | stockade view - --game game -o page.html")["steps"], 3);

    edit("mod/scripts/4_World/coop.c", R"(FindAttachmentBySlotName("Material_Nails").GetType())", "item.GetType()");
    EXPECT_EQ(run("stockade replay found.scenario --game game").status, 0);
}

TEST_F(MiniatureGame, AnOverrideThatMendsADefectClearsIt) {
    const Json read = json_of("stockade check mod");
    EXPECT_THAT(outline_of(read), Contains("warning cascade-complete"));
    EXPECT_THAT(read["not_checked"].dump(), HasSubstr("read and not run; --game DIR runs them"));

    const Json ran = json_of("stockade check mod --game game");
    EXPECT_EQ(finding_in(ran, "cascade-complete"), Json::object());
    EXPECT_THAT(ran.value("ran", ""), HasSubstr("built 4 of 4 parts"));
}

TEST_F(MiniatureGame, AnOverrideThatDoesNotLeavesItAnError) {
    edit("mod/scripts/4_World/coop.c", "if (destroyed_by_connected_part)", "if (action_id == 7)");
    EXPECT_THAT(outline_of(json_of("stockade check mod")), Not(Contains("error cascade-complete")));
    const Json finding = finding_in(json_of("stockade check mod --game game"), "cascade-complete");
    EXPECT_EQ(finding["severity"], "error");
    EXPECT_THAT(finding.value("message", ""), Not(HasSubstr("may change")));
}

TEST_F(MiniatureGame, WhatMayComeFromTheStandInIsNotChecked) {
    const std::vector<std::pair<std::string, std::string>> reasons = {
        {"g_Game.NearestCrow().GetType();", "the native CGame.NearestCrow"},
        {"keeper.GetType();", "start-up, of which the stand-in runs only a part"},
        {"if (!g_Game.IsFullMoon()) nobody.GetType();", "the native CGame.IsFullMoon"},
    };
    for (const auto& [statement, reason] : reasons) {
        script(
            "Object nobody; static Object keeper; void Hire() { keeper = this; } "
            "override void EEItemAttached(EntityAI item, string slot) { " +
            statement + " }");
        EXPECT_THAT(told(""), AllOf(HasSubstr("it may come from " + reason), HasSubstr("inconclusive")));
    }
    script(
        "Object nobody; override void EEItemAttached(EntityAI item, string slot) {\n"
        "if (g_Game.IsFullMoon()) Print(1); nobody.GetType(); }");
    EXPECT_EQ(replayed("")["passed"], false) << "it fails whichever way the guess goes";
}

TEST_F(MiniatureGame, AttributesOfTheThirdModuleRunBeforeTheGameIsMadeAndOfTheFourthAfter) {
    folder.write(
        "mod/scripts/3_Game/early.c",
        "class Mark { static string seen; void Mark() { seen += \"\" + (g_Game != null); } }\n[Mark()] class Early {}");
    script(R"(override bool CanReceiveAttachment(EntityAI item, int slot) { return Mark.seen == "01"; })",
           "[Mark()] class Late {}");
    EXPECT_EQ(replayed("expect accepted")["passed"], true);
}

TEST_F(MiniatureGame, AClassIsUnknownInAnEarlierModule) {
    script("", "class Perch {}");
    for (const std::string text : {"void Feed(Perch perch) {}", "modded class Perch {}"}) {
        folder.write("mod/scripts/3_Game/early.c", text);
        const Json finding = finding_in(json_of("stockade check mod --game game"), "compile-error");
        EXPECT_THAT(finding.value("message", ""), HasSubstr("Perch is declared in 4_World")) << text;
        EXPECT_EQ(finding.value("fix", ""), "move this code to 4_World");
    }
    folder.write("mod/scripts/3_Game/early.c", "Loose loose;");
    folder.write("mod/scripts/5_Mission/late.c", "class Late {}");
    folder.write("loose.c", "class Loose { Late late; }");
    EXPECT_THAT(outline_of(json_of("stockade check mod loose.c --game game")), Not(Contains("error compile-error")))
        << "nothing tells the module of a file that is given by itself";
}

TEST_F(MiniatureGame, AScriptPastOurLimitOnNestingIsNotChecked) {
    script("int Use() { return deep; }", "int deep = " + std::string(500, '(') + "1" + std::string(500, ')') + ";");
    const Json output = json_of("stockade check mod --game game");
    EXPECT_THAT(outline_of(output), Not(Contains("error compile-error")));
    EXPECT_THAT(output["not_checked"].dump(), HasSubstr("that is our limit"));
}

TEST_F(MiniatureGame, AnActionThatNeverBeginsIsNamedAsUnreached) {
    for (const std::string members :
         {"override bool SetupAction(Man by, ActionTarget at, ItemBase tool, out ActionData job, Class more = null) { "
          "return false; }",
          "override bool ActionCondition(Man by, ActionTarget at, ItemBase tool) { delete this; return true; }"}) {
        script("override void SetActions() { AddAction(ActionKnock); }",
               "class ActionKnock: Action { " + members + " }");
        EXPECT_THAT(json_of("stockade check mod --game game").dump(), HasSubstr("ActionKnock")) << members;
    }
}

TEST_F(MiniatureGame, AFileUnderAFrameworksGamePathReplacesTheFrameworks) {
    folder.write("Feed/config.cpp", R"(class CfgMods { class Feed { class defs {
        class worldScriptModule { files[] = {"Poultry/Feed/4_World"}; }; }; }; };)");
    folder.write("Feed/4_World/grain.c", "class Grain { int husks; }");
    folder.write("Feed/4_World/water.c", "class Water {}");
    script("Water water; int Count(Grain grain) { return grain.kernels; }");
    const std::string check = "stockade check mod --with Feed --game game";
    EXPECT_THAT(outline_of(json_of(check)), Contains("error compile-error").Times(1));
    folder.write("mod/Poultry/Feed/4_World/grain.c", "class Grain { int kernels; }");
    EXPECT_THAT(outline_of(json_of(check)), Not(Contains("error compile-error")));
}

TEST_F(MiniatureGame, AnOverloadOfANativeRunsItsOwnBody) {
    script("override void EEItemAttached(EntityAI item, string slot) { item.SetHealth(50); }");
    EXPECT_THAT(told(""), AllOf(HasSubstr("Material_Nails=8"), Not(HasSubstr("ruined"))));
}

TEST_F(MiniatureGame, AModsOwnActionsArePlayed) {
    script("override void SetActions() { AddAction(ActionKnock); AddAction(ActionGreet); }", R"(
        class ActionKnock: Action { override void OnExecuteServer(ActionData job) { array<int> eggs = {}; eggs[2] = 1; } }
        class ActionGreet: Action { override void OnExecuteServer(ActionData job) { SurvivorBase.Cast(job.player).pet.GetType(); } })");
    const Json output = json_of("stockade fuzz mod --game game --runs 12 --jobs 2");
    EXPECT_THAT(outline_of(output), Contains("error no-script-error").Times(1));
    EXPECT_THAT(finding_in(output, "no-script-error").value("scenario", ""),
                EndsWith("place a Coop\ndo ActionKnock a\n"));
    EXPECT_THAT(told("use c action=2"), HasSubstr("it may come from start-up"));
}

TEST_F(MiniatureGame, AClientGetsOnlyWhatIsRegisteredAndSent) {
    const std::string steps = "connect 1\nbuild c floor Hammer\n";
    EXPECT_EQ(replayed(steps)["passed"], true);
    edit("game/scripts/4_World/building.c", "site.SetSynchDirty();", "");
    EXPECT_THAT(told(steps), HasSubstr("client 1 never sees c/floor"));
    bring("miniature-game", "game");
    edit("game/scripts/4_World/building.c", R"(RegisterNetSyncVariableInt("m_SyncParts01");)", "");
    EXPECT_THAT(told(steps), HasSubstr("client 1 never sees c/floor"));
}

TEST_F(MiniatureGame, ARestartKeepsOnlyWhatScriptsSave) {
    script(
        "override void OnStoreSave(ParamsWriteContext stream) {}\n"
        "override bool OnStoreLoad(ParamsReadContext stream, int version) { return true; }");
    EXPECT_THAT(told("build c floor Hammer\nwait 10000\nrestart"), HasSubstr("a restart loses c/floor"));
}

TEST_F(MiniatureGame, ALoopThatNeverEndsIsAFinding) {
    script("void Spin() { Spin(); }\noverride void EEItemAttached(EntityAI item, string slot) { Spin(); }");
    EXPECT_THAT(told(""), AllOf(HasSubstr("in Coop.Spin, its calls are nested without end"), HasSubstr("FAILED")));
}

TEST_F(MiniatureGame, AFaultThatTheStockGameHasIsANote) {
    edit("game/DZ/config.cpp", "class BaseBuildingBase: Inventory_Base {};",
         "class BaseBuildingBase: Inventory_Base {}; class Fence: BaseBuildingBase {};");
    folder.write("game/scripts/4_World/fence.c",
                 "class Fence: BaseBuildingBase { Object post; void EEInit() { post.GetType(); } }");
    EXPECT_THAT(told("place f Fence"), AllOf(HasSubstr("the game does this without mods too"), HasSubstr("passed")));

    edit("game/scripts/4_World/fence.c", "Object post;", "Object post = this;");
    script("", "modded class Fence { void Fence() { post = null; } }");
    EXPECT_EQ(replayed("place f Fence")["passed"], false);
}

TEST_F(MiniatureGame, WhatWouldNotCompileIsAnErrorUnlessAnAddonIsMissing) {
    script("override void OnHatch() {}\nvoid Lay() { eggs++; }");
    const Json output = json_of("stockade check mod --game game");
    EXPECT_THAT(outline_of(output), Contains("error compile-error").Times(2));
    EXPECT_EQ(finding_in(output, "compile-error")["line"], 3);

    edit("mod/config.cpp", R"("DZ_Data")", R"("Poultry_Core")");
    const Json without = json_of("stockade check mod --game game");
    EXPECT_EQ(finding_in(without, "compile-error"), Json::object());
    EXPECT_THAT(without["not_checked"].dump(), HasSubstr("it needs Poultry_Core: give that with --with"));
}

TEST_F(MiniatureGame, RefusesWhatItCannotRun) {
    const auto refusal = [&](const std::string& arguments) {
        const test::ShellResult result = run("stockade " + arguments);
        EXPECT_EQ(result.status, 2) << arguments;
        return result.err;
    };
    EXPECT_THAT(refusal("check mod --game mod"), HasSubstr("the folder that holds scripts/ and DZ/"));
    EXPECT_THAT(refusal("check mod --game nowhere"), HasSubstr("cannot read the game's folder"));
    EXPECT_THAT(refusal("fuzz mod --game game --engine true"), HasSubstr("give one of them"));
    EXPECT_THAT(refusal("fuzz mod --game game --reference"), HasSubstr("works only on the core"));
    EXPECT_THAT(refusal("fuzz mod --game game --engine-timeout 5"), HasSubstr("only for --engine"));
    folder.write("tower.scenario", "place t Watchtower\n");
    EXPECT_THAT(refusal("replay tower.scenario --game game"), HasSubstr("has the class Watchtower"));
}

TEST_F(RealGame, AgreesWithTheCoreOnStockContent) {
    const Json output = json_of("stockade fuzz --game game --lockstep --runs 40");
    ASSERT_EQ(output["runs"], 40);
    // The game leaves a gate open or locked when it is destroyed.
    for (const Json& finding : output["findings"]) EXPECT_EQ(finding["id"], "gate-exception") << finding.dump(1);
    EXPECT_THAT(outline_of(output), IsEmpty());
}

TEST_F(RealGame, RefusesAPronePlayerWhoDismantles) {
    folder.write("prone.scenario",
                 "rules dayz-1.29\nplace f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n"
                 "stand prone\ndismantle f base Shovel\nexpect refused\n");
    EXPECT_EQ(run("stockade replay prone.scenario --game game --lockstep").status, 0);
}

TEST_F(RealGame, StopsAProgressBarWhoseToolIsRuinedMeanwhile) {
    folder.write("worn.scenario",
                 "rules dayz-1.29\nplace f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n"
                 "attach f Material_WoodenPlanks 8\nattach f Material_Nails 16\nhold Hammer health=3\n"
                 "begin build f wall_base_down Hammer\nbuild f wall_base_up Hammer\nwait 7500\n"
                 "expect built f base wall_base_up\n");
    EXPECT_EQ(run("stockade replay worn.scenario --game game --lockstep").status, 0);
}

TEST_F(RealGame, GivesTheScriptCasesTheirResults) {
    bring("scripts/five-slips");
    EXPECT_THAT(outline_of(json_of("stockade check mod --game game")),
                ElementsAre("error no-script-error", "error sync-round-trip", "warning sync-not-member",
                            "warning script-part-name"));
    bring("scripts/cascade-finished-in-script");
    EXPECT_THAT(outline_of(json_of("stockade check mod --game game")), IsEmpty());
}

}  // namespace
}  // namespace stockade
