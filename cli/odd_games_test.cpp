// Games whose rules are far from ours: their bugs must be found, and their rules must not be taken for bugs.
#include <string>

#include <fmt/core.h>

#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OddGame : public test::CommandFixture {
protected:
    OddGame() { copy(test::source_path("testing/odd_game.py"), folder / "game.py"); }

    static std::string engine(const std::string& rules) { return " --engine 'python3 game.py " + rules + "'"; }

    std::vector<std::string> found_with(const std::string& rules, int runs) const {
        return outline_of(json_of("stockade fuzz --jobs 1 --runs " + std::to_string(runs) + engine(rules)));
    }
};

TEST_F(OddGame, PiecesOfSeveralCellsAreStacked) {
    EXPECT_THAT(found_with("--height 3", 100), IsEmpty());
    EXPECT_THAT(found_with("--height 3 --falls-max 0", 200), ElementsAre("error nothing-floats"));
}

TEST_F(OddGame, TilesThatAreNeverStackedLeaveFloatingUnchecked) {
    const Json output = json_of("stockade fuzz --runs 10" + engine("--height 100"));
    EXPECT_THAT(output["not_checked"], testing::Contains("nothing-floats"));
}

TEST_F(OddGame, ACooldownIsWaitedFor) {
    EXPECT_THAT(found_with("--cooldown 200", 60), IsEmpty());
    // It is found for each type that is left floating.
    EXPECT_THAT(found_with("--cooldown 200 --falls-max 4", 300),
                testing::AllOf(testing::Not(IsEmpty()), testing::Each("error nothing-floats")));
}

TEST_F(OddGame, ATileMayFallWhileItIsGoingUp) {
    folder.write("rise.scenario", "tile a Post 0 0 0\nwait 1000\ntile b Post 0 1 0\nremove a\n");
    EXPECT_EQ(run("stockade replay rise.scenario" + engine("--rise 500")).status, 0);
    EXPECT_THAT(found_with("--rise 500", 60), IsEmpty());
    EXPECT_THAT(found_with("--rise 2000000000", 20), testing::Contains("error action-takes-effect"));
}

// On an empty world b and c must wait for g, and by then d would stand in the way of c.
TEST_F(OddGame, ATileThatAnotherWouldBlockIsNotCalledFloating) {
    folder.write("apart.scenario", R"(tile a Post 0 0 0
tile b Beam 0 1 0
tile c Post 0 2 0
tile e Post 2 0 0
tile f Beam 2 1 0
tile g Beam 1 1 0
tile d Beam 1 2 0
remove a
)");
    const test::ShellResult result = run("stockade replay apart.scenario" + engine("--apart"));
    EXPECT_THAT(result.out, HasSubstr("passed: 8 steps on the engine, 0 refused"));
    // A Beam may go beside a Post, so the rule is one-sided.
    EXPECT_THAT(found_with("--apart", 150), ElementsAre("error order-independent"));
}

TEST_F(OddGame, OneThatRemovesNothingIsNoPass) {
    const test::ShellResult result = run("stockade fuzz --runs 40" + engine("--keeps-all"));
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr("no removal was accepted"));
}

TEST_F(OddGame, AnActionThatALaterOneUndoesIsShrunkWithThatOne) {
    folder.write("log.scenario",
                 "tile a Post 0 0 0\nwait 500\ntile b Post 2 0 0\ntile c Post 4 0 0\nwait 500\ntile d Post 6 0 0\n");
    const std::string shrink = "stockade shrink log.scenario -o short.scenario --invariant action-takes-effect";
    EXPECT_EQ(json_of(shrink + engine("--rise 100 --forgets"))["steps"], 2);
}

// The first process leaves the Beam floating, and each later one a Post, as the order of a hash table might.
TEST_F(OddGame, AFaultThatHitsAnotherTypeInEachProcessIsShrunk) {
    std::string steps;
    for (int y = 0; y <= 40; ++y) steps += fmt::format("tile t{0} {1} 0 {0} 0\n", y, y == 40 ? "Beam" : "Post");
    for (int x = 2; x < 12; ++x) steps += fmt::format("tile needless{0} Post {0} 0 0\n", x);
    folder.write("log.scenario", steps + "remove t0\n");
    const std::string shrink = "stockade shrink log.scenario -o short.scenario --invariant nothing-floats";
    EXPECT_EQ(json_of(shrink + engine("--falls-max 39 --reorders"))["steps"], 42);
}

TEST_F(OddGame, ADoubledReplyIsAFindingAndNoMissingVerb) {
    for (const char* seed : {"1", "2", "3"}) {
        const std::string fuzz = std::string("stockade fuzz --jobs 1 --runs 5 --seed ") + seed;
        EXPECT_EQ(run(fuzz + engine("--answers-twice")).status, 1) << seed;
    }
}

}  // namespace
}  // namespace stockade::cli
