// Findings on an engine are told apart by cause, and baselines keep them apart.
#include <string>

#include "testing/flawed_game_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Causes : public test::FlawedGameFixture {
protected:
    Json accepted() const { return json_in("known.json")["accepted"]; }

    const std::string baseline = " --baseline known.json";
    const std::string update = baseline + " --update-baseline";
};

TEST_F(Causes, TwoBugsUnderOneInvariantAreTwoFindingsHoweverTheyAreFound) {
    const std::string command = fuzz("flags-float high-floats");
    for (const char* flags : {" --jobs 1", " --seed 2 --jobs 3"})
        EXPECT_THAT(causes_of(command + flags), ElementsAre("Block", "Flag")) << flags;
    run(command + " --shard 0/2 --out zero; " + command + " --shard 1/2 --out one");
    EXPECT_THAT(causes_of("stockade merge zero one --out all"), ElementsAre("Block", "Flag"));
    EXPECT_THAT(each(json_in("all/summary.json")["findings"], "name"),
                ElementsAre("nothing-floats-Block", "nothing-floats-Flag"));
}

TEST_F(Causes, OneBugThatEveryTypeHasIsOneFinding) {
    EXPECT_THAT(causes_of(fuzz("all-float")), ElementsAre("Block"));
    EXPECT_THAT(causes_of(fuzz("no-prices", 6)), ElementsAre("KeyError Block at File game line place"));
}

TEST_F(Causes, ErrorsAndCrashesGoByTheirWords) {
    EXPECT_THAT(causes_of(fuzz("two-errors", 6)), ElementsAre("Support not member", "Walls index number"));
    EXPECT_THAT(causes_of(fuzz("two-crashes", 6)),
                ElementsAre("Jammed at File game line jam", "ZeroDivisionError division zero at File game line place"));
}

TEST_F(Causes, AnErrorThatIsOnlyLoggedCounts) {
    EXPECT_THAT(causes_of(fuzz("logs logs-traceback", 10)),
                ElementsAre("Jammed at File game line jam", "SCRIPT ERROR Invalid get index"));
    EXPECT_THAT(causes_of(fuzz("logs logs-traceback", 10) + " --engine-errors ^Jammed"), ElementsAre("Jammed"));
    EXPECT_EQ(run(fuzz("logs", 10) + " --engine-errors ''").status, 0);
    EXPECT_EQ(run(fuzz("logs", 10) + " --engine-errors '('").status, 2);
}

TEST_F(Causes, ABaselineHidesNoNewCause) {
    EXPECT_EQ(run(fuzz("flags-float") + update).status, 0);
    const Json output = json_of(fuzz("flags-float high-floats") + baseline);
    EXPECT_THAT(each(output["findings"], "cause"), ElementsAre("Block"));
    EXPECT_THAT(each(output["accepted"], "cause"), ElementsAre("Flag"));
}

TEST_F(Causes, AnEntryWithNoCauseAcceptsWithAWarningUntilItIsNarrowed) {
    folder.write("known.json", R"({"version": 1, "accepted": [{"id": "nothing-floats", "reason": "later"}]})");
    const test::ShellResult result = run(fuzz("flags-float") + baseline);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, testing::HasSubstr("known.json: warning"));
    EXPECT_EQ(run(fuzz("flags-float") + update).status, 0);
    EXPECT_THAT(each(accepted(), "cause"), ElementsAre("Flag"));
    EXPECT_THAT(each(accepted(), "reason"), ElementsAre("later"));
}

TEST_F(Causes, AnUpdateForgetsOnlyWhatItsRunCouldHaveFound) {
    run(fuzz("flags-float") + update);
    for (const std::string& other : {fuzz("") + " --seed 2", fuzz("") + " --shard 0/2",
                                     fuzz("") + " --without nothing-floats", std::string("stockade fuzz --runs 40")}) {
        run(other + update);
        EXPECT_THAT(each(accepted(), "cause"), ElementsAre("Flag")) << other;
    }
    EXPECT_THAT(each(json_of(fuzz("") + baseline)["stale"], "cause"), ElementsAre("Flag"));
    run(fuzz("") + update);
    EXPECT_THAT(accepted(), IsEmpty());
}

TEST_F(Causes, WhatAnEngineCannotPlayOrTellIsAGapThatABaselineCanAccept) {
    folder.write("log.scenario", "tile a Block 0 0 0\nexpect value a level 1 client=1\ndo paint a\n");
    const std::string replay = "stockade replay log.scenario" + engine();
    EXPECT_EQ(run(replay).status, 3);
    EXPECT_EQ(run(replay + update).status, 0);
    EXPECT_THAT(each(accepted(), "id"), ElementsAre("expectation-not-checked", "step-not-played"));
    EXPECT_EQ(run(replay + baseline).status, 0);
}

}  // namespace
}  // namespace stockade::cli
