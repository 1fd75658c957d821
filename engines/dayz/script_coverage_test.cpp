// Which of a mod's code counts, and which of it has run.
#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::Pair;

using ScriptCoverage = test::PlayedMod;

TEST_F(ScriptCoverage, CountsTheMethodsLinesAndActionsOfTheModAlone) {
    script("override void SetActions() { AddAction(ActionKnock); AddAction(ActionKick); }");
    folder.write("mod/scripts/4_World/more.c", R"(class ActionKnock: Action {
    override void OnExecuteServer(ActionData job) {
        if (job.tool)
            Print("with a tool");
    } }
class ActionKick: Action {
    override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) {
        return false;
    }
    void Unused() {}
#ifndef SERVER
    override string GetText() { return "kick"; }
#endif
})");
    ASSERT_THAT(play("do ActionKnock c\ndo ActionKick c"), ElementsAre("refused"));
    const Coverage coverage = target.coverage();
    ASSERT_EQ(coverage.files.size(), 2U);
    const Coverage::File& file = coverage.files.rbegin()->second;
    EXPECT_THAT(file.methods, ElementsAre(Pair(Pair(2, "ActionKnock.OnExecuteServer"), true),
                                          Pair(Pair(7, "ActionKick.ActionCondition"), true),
                                          Pair(Pair(10, "ActionKick.Unused"), false)));
    EXPECT_THAT(file.lines, ElementsAre(Pair(3, true), Pair(4, false), Pair(8, true)));
    ASSERT_EQ(coverage.client_files.size(), 1U);
    EXPECT_THAT(coverage.client_files.begin()->second.methods,
                ElementsAre(Pair(Pair(12, "ActionKick.GetText"), false)));
    EXPECT_TRUE(coverage.actions.at("ActionKnock").has_run);
    EXPECT_FALSE(coverage.actions.at("ActionKick").has_run);
    EXPECT_EQ(coverage.actions.at("ActionKick").refusal.line, 8);
}

}  // namespace
}  // namespace stockade::dayz
