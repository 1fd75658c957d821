// Exit status 0 means "checked": inputs that could pass unchecked, or be blamed on the wrong party.
#include <string>
#include <vector>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Makes a case of corpora/verdicts the working folder.
template <class Fixture>
class WithCases : public Fixture {
protected:
    void enter(const std::string& name) {
        remove_all(this->folder / "mod");
        copy(test::source_path("corpora/verdicts/" + name), this->folder.path(),
             std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    }

    int status(const std::string& command) const { return this->run(command).status; }
};

using Verdicts = WithCases<test::MiniatureGame>;
using RealGameVerdicts = WithCases<test::RealGame>;

TEST_F(Verdicts, AnOverrideThatMayMendAnErrorIsNoPass) {
    enter("guard-override-lowers-error");
    EXPECT_EQ(status("stockade check mod"), 3);
    EXPECT_EQ(finding_in(json_of("stockade check mod"), "override-not-run")["part"], "roof");
    EXPECT_THAT(outline_of(json_of("stockade check mod --game game")), Contains("error cascade-complete"));
}

TEST_F(Verdicts, AnEndlessLoopIsAnError) {
    for (const char* name : {"endless-loop-passes", "endless-loop-slow"}) {
        enter(name);
        for (const std::string mod : {"mod", "string"}) {
            const Json error = finding_in(json_of("stockade check " + mod + " --game game"), "no-script-error");
            EXPECT_EQ(error["severity"], "error") << name << ' ' << mod;
            EXPECT_EQ(error["line"], 9);
        }
    }
}

TEST_F(Verdicts, AScriptWithCarriageReturnsAloneIsRun) {
    script("// a comment\roverride void EEItemAttached(EntityAI item, string slot) {\rObject none; none.GetType(); }");
    EXPECT_EQ(finding_in(json_of("stockade check mod --game game"), "no-script-error")["line"], 5);
}

TEST_F(Verdicts, NoCommandPassesAModThatDoesNotCompile) {
    enter("fuzz-passes-compile-error");
    for (const std::string command : {"check mod", "fuzz mod --runs 3", "replay a.scenario"}) {
        const test::ShellResult result = run("stockade " + command + " --game game --json");
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.out, HasSubstr("\"compile-error\""));
    }
}

TEST_F(Verdicts, AFindingOfTheScriptsReplaysOnlyWithThem) {
    enter("finding-replays-green");
    ASSERT_EQ(status("stockade fuzz mod --game game --runs 5 --out out"), 1);
    EXPECT_EQ(status("stockade replay out"), 2);
    EXPECT_EQ(status("stockade replay out --game game"), 1);
    for (const std::string kind : {"scenario", "stlog"}) {
        SCOPED_TRACE(kind);
        for (const std::string command : {"replay", "view -o a.html", "shrink -o a.scenario"})
            EXPECT_EQ(status("stockade " + command + " out/*." + kind), 2) << command;
        EXPECT_EQ(status("stockade replay out/*." + kind + " --game game"), 1);
        EXPECT_EQ(status("stockade view out/*." + kind + " --game game -o a.html && grep -q EEItemAttached a.html"), 0);
        EXPECT_EQ(status("cd out && stockade replay *." + kind + " --game ../game"), 1);
    }
    run("mkdir -p far/away && mv out far/away && mv mod moved");
    for (const std::string kind : {"scenario", "stlog"}) {
        SCOPED_TRACE(kind);
        const std::string log = " away/out/*." + kind + " --game ../game";
        EXPECT_EQ(status("cd far && stockade replay" + log), 2);
        EXPECT_EQ(status("cd far && stockade replay" + log + " --content ../moved"), 1);
        EXPECT_EQ(
            status("cd far && stockade view" + log + " --content ../moved -o b.html && grep -q EEItemAttached b.html"),
            0);
    }
}

TEST_F(Verdicts, AHostsInvariantRunsOnAnEngine) {
    enter("own-invariant-dropped");
    for (const std::string target : {"", " --engine 'stockade engine --rules dayz-1.29'"}) {
        const test::ShellResult result = run("stockade-example replay gate.scenario --json" + target);
        EXPECT_EQ(result.status, 1) << target << result.err;
        EXPECT_THAT(result.out, HasSubstr("\"gate-has-panel\""));
    }
}

TEST_F(RealGameVerdicts, AHostsInvariantRunsOnTheScripts) {
    enter("own-invariant-dropped");
    for (const char* command : {"stockade-example replay gate.scenario --json --game game",
                                "STOCKADE_GAME=game stockade-example replay gate.scenario --json"}) {
        const test::ShellResult result = run(command);
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.out, HasSubstr("\"gate-has-panel\""));
    }
}

TEST_F(Verdicts, ShardsOfOtherScriptsDoNotMerge) {
    enter("merge-other-scripts");
    const std::string fuzz = "stockade fuzz v1 --game game --runs 4 --shard ";
    run(fuzz + "0/2 --out a; " + fuzz + "1/2 --out b; cp hut-v2.c v1/scripts/4_World/hut.c; " + fuzz + "1/2 --out c");
    EXPECT_EQ(status("stockade merge a b --out same"), 1);
    EXPECT_EQ(status("stockade merge a c --out mixed"), 2);
}

TEST_F(Verdicts, AShortCampaignForgetsNothingOfABaseline) {
    enter("baseline-forgets");
    ASSERT_EQ(status("stockade check mod --baseline b.json --update-baseline"), 0);
    const Json before = json_in("b.json");
    ASSERT_EQ(before["accepted"].size(), 27U);
    EXPECT_EQ(status("stockade fuzz mod --runs 3 --baseline b.json --update-baseline"), 0);
    EXPECT_EQ(json_in("b.json"), before);
}

TEST_F(RealGameVerdicts, StockTypesArePlayedBesideAModsOwn) {
    bring("verdicts/shelter-never-played");
    const Json output = json_of("stockade check mod --game game");
    const Json error = finding_in(output, "no-script-error");
    EXPECT_EQ(error["type"], "ShelterSite");
    EXPECT_EQ(error["line"], 6);
    EXPECT_EQ(finding_in(output, "gate-exception"), Json::object()) << "the mod does not touch the gate";
}

TEST_F(RealGameVerdicts, AGatesFaultIsTheGamesOnlyIfItShowsWithoutTheMod) {
    bring("verdicts/gate-fault-blamed-on-game");
    EXPECT_EQ(status("stockade replay mod/steps.scenario --content mod --game game"), 1);
    EXPECT_THAT(outline_of(json_of("stockade check mod --game game")), ElementsAre("error gate-exception"));
    edit("mod/steps.scenario", "damage f Wall_Base_Down", "damage f Wall_Gate 20000\ndamage f Wall_Base_Down");
    edit("mod/scripts/4_World/fence.c", "CombinationLock.Cast(item)", "!item");
    EXPECT_EQ(status("stockade replay mod/steps.scenario --content mod --game game"), 0);
}

TEST_F(Verdicts, AGameThatLacksWhatPlayNeedsIsBadInput) {
    folder.write("a.scenario", "content mod\nplace c Coop\n");
    const std::vector<std::pair<std::string, std::string>> damages = {
        {"rm -r DZ", "configs"},
        {"sed -i /CfgSlots/d DZ/config.cpp", "CfgSlots"},
        {"sed -i '/Hammer/d; /Hatchet/d' DZ/config.cpp", "every tool"},
        {"sed -i /Hatchet/d DZ/config.cpp", "config of Hatchet"},
        {"sed -i /SurvivorBase/d DZ/config.cpp", "config of SurvivorBase"},
        {"rm scripts/4_World/actions.c", "class ActionBase"},
        {"rm scripts/3_Game/engine.c", "class CGame"},
        {"sed -i '/^class ActionDismantlePart/,$d' scripts/4_World/actions.c", "ActionDismantlePart"},
    };
    for (const auto& [damage, named] : damages) {
        bring("miniature-game", "game");
        ASSERT_EQ(status("cd game && " + damage), 0);
        for (const std::string command : {"check mod", "fuzz mod --runs 1", "replay a.scenario"}) {
            const test::ShellResult result = run("stockade " + command + " --game game");
            EXPECT_EQ(result.status, 2) << damage << ", " << command;
            EXPECT_THAT(result.err, HasSubstr(named));
        }
    }
}

TEST_F(Verdicts, TheDefaultGameTakesNothingAway) {
    bring("admin-logs/my-server", "logs");
    bring("tiles", "tiles");
    folder.write("fence.scenario", "rules dayz-1.29\nplace f Fence\nattach f Material_WoodenLogs 2\n");
    ASSERT_EQ(
        status("stockade import logs -o imported.stlog && stockade replay fence.scenario --record recorded.stlog"), 0);
    for (const std::string command :
         {"view imported.stlog -o a.html >/dev/null && cat a.html", "replay imported.stlog", "replay recorded.stlog",
          "replay tiles/lookout.scenario", "view tiles/lookout.scenario -o a.html >/dev/null && cat a.html",
          "check tiles/ObjectTypeConfigurations.luau"}) {
        const test::ShellResult plain = run("stockade " + command);
        const test::ShellResult with_default = run("STOCKADE_GAME=game stockade " + command);
        EXPECT_THAT(plain.out, Not(IsEmpty())) << command << plain.err;
        EXPECT_EQ(with_default.status, plain.status) << command;
        EXPECT_TRUE(with_default.out == plain.out) << command;
    }
}

TEST_F(Verdicts, AModsOwnActionsAndValuesGoThroughEveryCommand) {
    script("int knocks; int Twice() { return 2 * knocks; } override void SetActions() { AddAction(ActionKnock); }", R"(
        class ActionKnock: Action { override void OnExecuteServer(ActionData job) {
            Coop coop = Coop.Cast(job.target.thing); Object none; if (++coop.knocks == 3) none.GetType(); } })");
    const std::string steps =
        "needs game\ncontent mod\nplace c Coop\nattach c Material_Nails 8\ndo ActionBuildPart c/floor Hammer\n"
        "expect built c floor\ndo ActionKnock c\nwait 5\ndo ActionKnock c\nexpect value c knocks 2\n";
    folder.write("good.scenario", steps + "expect value c Twice() 4\n");
    EXPECT_EQ(status("stockade replay good.scenario --game game"), 0);
    EXPECT_EQ(status("stockade replay good.scenario"), 2);

    folder.write("wrong.scenario", steps + "expect value c Twice() 5\n");
    EXPECT_EQ(status("stockade replay wrong.scenario --game game"), 1);
    EXPECT_EQ(status("stockade shrink wrong.scenario --game game -o short.scenario"), 0);
    EXPECT_EQ(status("stockade replay short.scenario --game game"), 1);

    folder.write("bad.scenario", steps + "do ActionKnock c\n");
    EXPECT_EQ(json_of("stockade shrink bad.scenario --game game -o short.stlog")["steps"], 4);
    EXPECT_EQ(status("stockade replay short.stlog --game game"), 1);
    EXPECT_THAT(run("stockade show short.stlog").out, HasSubstr("do ActionKnock "));
    EXPECT_EQ(status("stockade view short.stlog --game game -o a.html && grep -q 'do ActionKnock' a.html"), 0);
}

TEST_F(Verdicts, AValueThatRestsOnAGuessIsNeitherRightNorWrong) {
    script("bool Howls() { return GetGame().IsFullMoon(); } int Wolves() { if (Howls()) return 5; return 0; }");
    for (const std::string value : {"Howls() 0", "Howls() 1", "Wolves() 0", "Wolves() 5"}) {
        folder.write("a.scenario", "content mod\nplace c Coop\nexpect value c " + value + "\n");
        EXPECT_EQ(status("stockade replay a.scenario --game game"), 3) << value;
    }
}

TEST_F(Verdicts, AFailureInAMethodThatAnExpectationCallsIsTold) {
    script("int Count() { Object none; none.GetType(); return 1; }");
    for (const std::string after : {"", "wait 1\n"}) {
        const test::ShellResult result =
            run("stockade replay --game game --json " +
                folder.write("a.scenario", "content mod\nplace c Coop\nexpect value c Count() 0\n" + after).string());
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.out, HasSubstr("\"no-script-error\""));
    }
}

}  // namespace
}  // namespace stockade
