// `perf` on two versions of a mod, of a Roblox game and of an engine.
#include <string>

#include <fmt/core.h>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> slower_in(const Json& output) {
    std::vector<std::string> names;
    for (const Json& row : output["benchmarks"]) {
        if (row["outcome"] == "slower") names.push_back(row["name"]);
    }
    return names;
}

Json row_in(const Json& output, const std::string& name) {
    for (const Json& row : output["benchmarks"]) {
        if (row["name"] == name) return row;
    }
    return Json::object();
}

class PerfOfAMod : public test::MiniatureGame {
protected:
    /// The members of the Coop in each version.
    Json compared(const std::string& before, const std::string& after, const std::string& options = "") {
        script(before);
        run("rm -rf old && cp -r mod old");
        script(after);
        return json_of("stockade perf old mod --game game " + options);
    }

    static std::string at_each_attachment(const std::string& statements) {
        return "override void EEItemAttached(EntityAI item, string slot) { " + statements + " }\n";
    }
};

TEST_F(PerfOfAMod, TheSameModCostsExactlyTheSame) {
    const std::string members = at_each_attachment("SetSynchDirty();");
    const Json output = compared(members, members, "--threshold 0");
    EXPECT_EQ(output["decision"], "pass");
    EXPECT_EQ(output["games"]["left_out"], 0);
    EXPECT_GT(row_in(output, "attach")["base"], 0);
}

TEST_F(PerfOfAMod, ANestedLoopIsNamedWithItsLine) {
    const auto version = [](const std::string& body) {
        return at_each_attachment("Count(20);") + "void Count(int n) { int sum; for (int i = 0; i < n; i++) { " + body +
               " } }";
    };
    const Json output = compared(version("sum++;"), version("for (int j = 0; j < n; j++) sum++;"), "--markdown a.md");
    EXPECT_THAT(slower_in(output), Contains("attach"));
    const Json where = row_in(output, "attach")["where"];
    ASSERT_EQ(where.size(), 1U);
    EXPECT_EQ(where[0]["function"], "Coop.Count");
    EXPECT_EQ(where[0]["file"], "mod/scripts/4_World/coop.c");
    EXPECT_EQ(where[0]["line"], 4);
    EXPECT_THAT(read_file(folder / "a.md"), HasSubstr("in Coop.Count, mod/scripts"));
}

TEST_F(PerfOfAMod, ATimerThatIsNeverStoppedCostsAnIdleServer) {
    const auto version = [](const std::string& repeats) {
        return at_each_attachment("g_Game.later.CallLater(Tick, 500, " + repeats + ");") +
               "void Tick() { SetSynchDirty(); }";
    };
    const Json output = compared(version("false"), version("true"));
    EXPECT_THAT(slower_in(output), testing::IsSupersetOf({"idle second", "idle second: syncs"}));
    EXPECT_EQ(row_in(output, "idle second")["where"][0]["function"], "Coop.Tick");
    const std::string native = at_each_attachment("g_Game.later.CallLater(SetSynchDirty, 500, true);");
    EXPECT_THAT(slower_in(compared(version("false"), native)), Contains("idle second: syncs"));
}

TEST_F(PerfOfAMod, BytesSavedAreCountedInTheUsersOwnGames) {
    const auto version = [](const std::string& text) {
        return "override void OnStoreSave(ParamsWriteContext ctx) { super.OnStoreSave(ctx); ctx.Write(\"" + text +
               "\"); }";
    };
    folder.write("mine.scenario", "content mod\nplace c Coop\nsave\n");
    const Json output = compared(version("x"), version("xxxxxxxxxxx"), "--log mine.scenario");
    EXPECT_EQ(output["games"]["compared"], 1);
    EXPECT_THAT(slower_in(output), ElementsAre("save: bytes saved"));
    const Json row = row_in(output, "save: bytes saved");
    EXPECT_EQ(row["new"].get<double>() - row["base"].get<double>(), 10);
}

TEST_F(PerfOfAMod, WhatIsPlayedDifferentlyOrNotAtAllIsNoPass) {
    const Json refusing = compared("", "override bool CanReceiveAttachment(EntityAI item, int slot) { return false; }");
    EXPECT_GT(refusing["games"]["left_out"], refusing["games"]["compared"]);
    EXPECT_NE(refusing["decision"], "pass");
    EXPECT_EQ(compared("", "void Broken() { NoSuchFunction(); }")["decision"], "inconclusive");
    EXPECT_THAT(run("env -u STOCKADE_GAME stockade perf old mod").err, HasSubstr("add --game DIR"));
}

TEST_F(PerfOfAMod, TheGitHubActionComparesAPullRequestWithItsBase) {
    if (run("git --version").status != 0) GTEST_SKIP() << "git is not installed";
    script(at_each_attachment(""));
    run("git init -q . && git add mod && git -c user.name=a -c user.email=a commit -qm base");
    const auto status_with = [&](const std::string& arguments) {
        return run(fmt::format("env -u STOCKADE_GAME BASE=HEAD CONTENT=mod ARGUMENTS='{}' ENGINE= SLOWDOWN=5 "
                               "RUNNER_TEMP=$PWD/temp GITHUB_STEP_SUMMARY=summary.md '{}'",
                               arguments, test::source_path(".github/action/perf").string()))
            .status;
    };
    EXPECT_EQ(status_with("--baseline b.json --game game"), 0);
    EXPECT_THAT(read_file(folder / "summary.md"), HasSubstr("### Pass"));
    script(at_each_attachment("for (int i; i < 1000; i++) {}"));
    EXPECT_EQ(status_with("--game=game"), 1);
    EXPECT_THAT(read_file(folder / "summary.md"), HasSubstr("|---|--:|--:|--:|---|\n| attach |"));
    EXPECT_EQ(status_with(""), 0);
}

using PerfOfAGame = test::CommandFixture;

TEST_F(PerfOfAGame, ARobloxScriptsLoopAndItsTimerAreNamed) {
    for (const char* name : {"old", "new"})
        copy(test::source_path("examples/roblox_game"), folder / name, std::filesystem::copy_options::recursive);
    const std::string perf = "stockade perf old new --adapter new/build.luau";
    EXPECT_EQ(run(perf + " --threshold 0").status, 0);
    edit("new/src/Grid.luau", "function Grid.add(cell: Vector3, block: BasePart)",
         "function Grid.add(cell, block) for _ in blocks do end");
    folder.write("new/src/Clock.server.luau",
                 "while task.wait(1) do game.ReplicatedStorage.Place:FireAllClients() end");
    const Json output = json_of(perf);
    EXPECT_EQ(row_in(output, "tile")["where"][0]["function"], "Grid.add");
    EXPECT_NEAR(row_in(output, "idle second: remote calls").value("new", 0.0), 2, 0.05);
    EXPECT_EQ(row_in(output, "idle second")["where"][0]["file"], "new/src/Clock.server.luau");
}

class PerfOfAnEngine : public test::CommandFixture {
protected:
    Json compared(const std::string& base, const std::string& candidate) const {
        return json_of(
            fmt::format(R"(stockade perf --repetitions 3 --engine "python3 '{0}' {1} x=0..9 z=0..9 y=0..99" )"
                        R"(--engine "python3 '{0}' {2} x=0..9 z=0..9 y=0..99")",
                        test::source_path("corpora/engines/designs.py").string(), base, candidate));
    }
};

TEST_F(PerfOfAnEngine, EachRequestIsTimedOnTwoSizes) {
    const Json output = compared("Stacks", "Stacks");
    for (const char* name : {"floor of 100: tile", "floor of 100: list", "floor of 100: remove",
                             "tower of 100: collapse", "tower of 100: collapse, against 10"})
        EXPECT_GT(row_in(output, name).value("base", 0.0), 0) << name;
    EXPECT_THAT(output["notes"], Contains("The base builds no bridge."));
}

TEST_F(PerfOfAnEngine, AShapeThatIsPlayedDifferentlyIsNoPass) {
    const Json output = compared("Stacks", "NeverCollapses");
    EXPECT_THAT(row_in(output, "tower").value("reason", ""), HasSubstr("differently"));
    EXPECT_NE(output["decision"], "pass");
    EXPECT_EQ(run("stockade perf --engine true").status, 2);
}

}  // namespace
}  // namespace stockade
