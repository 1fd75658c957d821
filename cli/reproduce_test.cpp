#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Line 4 of the Coop's script fails whenever nails are attached, and line 5 at the third load of a save.
class Reproduce : public test::MiniatureGame {
protected:
    Reproduce() {
        script(R"(Object hen; int loads;
            override void EEItemAttached(EntityAI item, string slot) { super.EEItemAttached(item, slot); hen.GetType(); }
            void Count() { if (++loads == 3) hen.GetType(); }
            override bool OnStoreLoad(ParamsReadContext ctx, int version) { super.OnStoreLoad(ctx, version); ctx.Read(loads);
                Count(); return true; }
            override void OnStoreSave(ParamsWriteContext ctx) { super.OnStoreSave(ctx); ctx.Write(loads); }
            void Unused() { hen.GetType(); })");
    }

    static std::string entry(const std::string& function, int line,
                             const std::string& message = "NULL pointer to instance") {
        return fmt::format(
            "SERVER, 05.03 2026 18:09:31\n{}\nClass:      'Coop'\nFunction: '{}'\nStack trace:\n"
            "Farm/Scripts/4_world\\COOP.c:{}\n\n",
            message, function, line);
    }

    static std::string command(const std::string& seconds) {
        return "stockade reproduce crash_1.log --content mod --game game --out out --time " + seconds;
    }

    /// It must not be reproduced.
    std::string verdict_on(const std::string& log) {
        folder.write("crash_1.log", log);
        const test::ShellResult result = run(command("0.5 --json"));
        EXPECT_EQ(result.status, 3) << result.err;
        const Json error = parse_json(result.out, "output")["errors"][0];
        EXPECT_EQ(error["reproduced"], Json(false));
        EXPECT_TRUE(is_empty(folder / "out"));
        return error["verdict"];
    }
};

TEST_F(Reproduce, WritesAShortScenarioThatFailsAtTheLoggedLineAndNotAtAnEasierOne) {
    folder.write("crash_1.log", entry("Count", 5) + entry("Count", 5));
    const test::ShellResult result = run(command("60 --json"));
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    const Json errors = parse_json(result.out, "output")["errors"];
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0]["count"], Json(2));
    EXPECT_THAT(errors[0]["verdict"].get<std::string>(), HasSubstr("in 4 steps"));

    const Json replayed = json_of("stockade replay out/coop-5.scenario --game game");
    ASSERT_EQ(replayed["violations"].size(), 1U);
    EXPECT_EQ(replayed["violations"][0]["line"], Json(5));
}

TEST_F(Reproduce, SaysHowNearItCame) {
    EXPECT_THAT(verdict_on(entry("Unused", 9)), HasSubstr("no function of the stack ever ran"));
    EXPECT_THAT(verdict_on(entry("OnStoreSave", 8)), HasSubstr("coop.c:8 ran, and never failed"));
}

TEST_F(Reproduce, AnotherKindOfFailureAtThatLineIsNotClaimed) {
    EXPECT_THAT(verdict_on(entry("EEItemAttached", 4, "Division by zero")), HasSubstr("not reproduced"));
}

TEST_F(Reproduce, ALogOfAnotherVersionIsNotTried) {
    EXPECT_THAT(verdict_on(entry("Count", 400)), HasSubstr("another version"));
    EXPECT_THAT(verdict_on(entry("Count", 4)), HasSubstr("is in EEItemAttached, and the log has it in Count"));
}

TEST_F(Reproduce, AnErrorOfAnotherModIsListedAndFailsNothing) {
    folder.write("crash_1.log", "NULL pointer to instance\nStack trace:\nVans/scripts/4_World/van.c:4\n");
    const test::ShellResult result = run(command("60"));
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("1 elsewhere"));
}

TEST_F(Reproduce, ALogWithNoStackIsRefused) {
    folder.write("crash_1.log", "all is well\n");
    const test::ShellResult result = run(command("60"));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("no script error with a stack"));
}

TEST_F(Reproduce, ImportTakesACrashLogAloneAndTellsARepeatOnce) {
    folder.write("crash_1.log", entry("Count", 5) + entry("Unused", 9) + entry("Count", 5));
    const Json errors = json_of("stockade import crash_1.log")["script_errors"];
    ASSERT_EQ(errors.size(), 2U);
    EXPECT_EQ(errors[0]["repeats"], Json(1));
    EXPECT_THAT(run("stockade import crash_1.log").out, HasSubstr("stockade reproduce"));
}

TEST_F(Reproduce, AScenarioCanRequireThatOneFunctionDoesNotFail) {
    EXPECT_THAT(told("expect no-error Coop.EEItemAttached"), HasSubstr("1 failed expectation"));
    EXPECT_THAT(told("expect no-error Coop.Count"), Not(HasSubstr("expectation")));
    EXPECT_EQ(run("stockade replay game.scenario").status, 3) << "the core runs no scripts";
}

TEST_F(Reproduce, ACampaignGoesOnFromTheGamesThatItsCorpusKeeps) {
    const auto finds_the_load = [&](const std::string& flags) {
        const Json output = json_of("stockade fuzz mod --game game " + flags);
        return std::ranges::any_of(output["findings"], [](const Json& finding) { return finding["line"] == 5; });
    };
    create_directory(folder / "corpus");
    ASSERT_FALSE(finds_the_load("--runs 1"));
    ASSERT_TRUE(finds_the_load("--runs 1500 --corpus corpus"));
    EXPECT_TRUE(finds_the_load("--runs 1 --corpus corpus"));
}

}  // namespace
}  // namespace stockade
