#include "replay/diff/changes.hpp"

#include <gmock/gmock.h>

#include "testing/files.hpp"

namespace stockade {
namespace {

// Changes come from what a step touched. Their slow twin looks at the whole world, and the hash says when to expect
// any.
TEST(Changes, AddUpToTheFactsOfTheWholeWorldAndSurviveTheirFile) {
    Log log = read_all(*open_log(test::source_path("corpora/golden/mid-game.stlog")));
    log.steps.resize(2000);
    const TemporaryFolder folder;
    write_log(log, folder / "start.stlog");
    EXPECT_EQ(write_changes(open_log(folder / "start.stlog"), folder / "changes"), log.steps.size());
    const auto changes = read_changes(InputFile(folder / "changes"));

    World world = starting_world(log.header);
    ASSERT_TRUE(changes->advance());
    for (const Step& step : log.steps) {
        const Hash before = world.hash();
        world.apply(step.action);
        ASSERT_TRUE(changes->advance());
        ASSERT_TRUE(changes->facts() == facts_of(world, log.labels)) << changes->changes().action;
        if (acts_on_structure(step.action.verb)) {
            ASSERT_EQ(changes->changes().facts.empty(), world.hash() == before) << changes->changes().action;
        }
    }
    EXPECT_FALSE(changes->advance());
}

TEST(Changes, ABadFileIsRefusedAtItsLine) {
    const std::string start = "stockade-changes 1 standard\nstep 0 \"\" \"\"\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"stockade-changes 2 standard\n", "version 2, which is newer"},
             {start, "cut short"},
             {start + "step 2 save accepted\nend\n", "step 1 should be here"},
             {start + "prat f base stands\nend\n", "did you mean \"part\""},
             {start + "part f base\nend\n", "x:3:"}}) {
        const auto read = [source_text = text] {
            for (const auto source = read_changes(InputFile("x", source_text)); source->advance();) {
            }
        };
        EXPECT_THAT(test::error_of(read), testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace stockade
