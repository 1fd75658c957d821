// Each audit, on a mod that breaks its rule and on one that keeps it.
#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Audits = test::PlayedMod;

/// An action of the Coop's, in whose statements `coop` is its target.
std::string coop_action(const std::string& name, const std::string& statements, const std::string& condition = "true") {
    return "class " + name + R"(: Action {
        override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { Coop coop = Coop.Cast(target.thing); return )" +
           condition + R"(; }
        override void OnExecuteServer(ActionData job) { Coop coop = Coop.Cast(job.target.thing); )" +
           statements + " } }\nmodded class Coop { override void SetActions() { super.SetActions(); AddAction(" + name +
           "); } }\n";
}

const std::string four_uses = "do ActionUse c\ndo ActionUse c\ndo ActionUse c\ndo ActionUse c\n";

TEST_F(Audits, AModsOwnRuleIsAskedAfterEachStep) {
    script(
        "int eggs; void Lay() { eggs++; }\n#ifdef STOCKADE\nstring StockadeCheck() {\n"
        "if (eggs > 1) return \"it holds \" + eggs;\nreturn \"\"; }\n#endif\n");
    EXPECT_THAT(play("call c Lay"), IsEmpty());
    ASSERT_THAT(play("call c Lay\ncall c Lay\ncall c Lay"), ElementsAre("own-rule"));
    EXPECT_EQ(findings[0].message, "Coop.StockadeCheck says: it holds 2");
    EXPECT_EQ(findings[0].where.line, 5);
}

TEST_F(Audits, WhatIsLockedDoesNotOpen) {
    const std::string door =
        "bool locked = true; bool ajar; bool IsLocked() { return locked; } bool IsOpened() { return ajar; }";
    script(door, coop_action("ActionUse", "coop.ajar = true;"));
    ASSERT_THAT(play("do ActionUse c"), ElementsAre("locks-hold"));
    EXPECT_EQ(findings[0].subject.cause, "ActionUse");
    script(door, coop_action("ActionUse", "coop.ajar = true;", "!coop.locked"));
    EXPECT_THAT(play("do ActionUse c"), ElementsAre("refused"));
    script(door, coop_action("ActionUse", "coop.locked = false; coop.ajar = true;"));
    EXPECT_THAT(play("do ActionUse c"), IsEmpty());
}

TEST_F(Audits, ALockThatAsksWhoItIsMayLetInOnlyThoseWhoCameBefore) {
    script("bool ajar; bool IsLocked() { return true; } bool IsOpened() { return ajar; }",
           coop_action("ActionUse", "coop.ajar = job.player.GetIdentity().GetId() != \"\";"));
    EXPECT_THAT(play("attach c Material_Nails 2\nbuild c floor Hammer by=1\ndo ActionUse c by=1"), IsEmpty());
    EXPECT_THAT(play("attach c Material_Nails 2\nbuild c floor Hammer by=1\ndo ActionUse c by=2"),
                ElementsAre("locks-hold"));
}

TEST_F(Audits, AVariableThatChangesIsSent) {
    const auto laying = [&](const std::string& then) {
        script("int eggs; void Coop() { RegisterNetSyncVariableInt(\"eggs\"); } void Lay() { eggs++; " + then + " }");
    };
    laying("");
    ASSERT_THAT(play("call c Lay\nwait 10000"), ElementsAre("clients-converge"));
    EXPECT_EQ(findings[0].message, "Coop.eggs is 1, and clients still have 0");
    for (const char* then : {"SetSynchDirty();", "g_Game.later.CallLater(SetSynchDirty, 60000);"}) {
        laying(then);
        EXPECT_THAT(play("call c Lay\nwait 10000"), IsEmpty()) << then;
    }
}

TEST_F(Audits, AVariableStaysWithinItsRange) {
    script(R"(int eggs; void Coop() { RegisterNetSyncVariableInt("eggs", -1, 3); }
        void Set(int count) { eggs = count; SetSynchDirty(); })");
    EXPECT_THAT(play("call c Set -1\ncall c Set 3"), IsEmpty());
    for (const std::string count : {"-2", "4"}) {
        ASSERT_THAT(play("call c Set " + count), ElementsAre("clients-converge"));
        EXPECT_EQ(findings[0].message, "Coop.eggs is " + count + ", and clients can be sent only -1 to 3");
    }
}

TEST_F(Audits, OneKitMakesOneSite) {
    script("", R"(modded class ActionDeployObject { override void OnEndServer(ActionData job) {
        job.tool.OnPlacementComplete(job.player, job.m_Position); } })");
    ASSERT_THAT(play("spawn k CoopKit\ndeploy k d"), ElementsAre("materials-conserved"));
    EXPECT_EQ(findings[0].message, "placing one kit makes 2 sites");
}

TEST_F(Audits, ASiteThatIsTakenDownHasGivenBackItsKit) {
    const std::string built = "attach c Material_Nails 2\nbuild c floor Hammer\n";
    const std::string taken_down = built + "dismantle c floor Hatchet\nwait 1000\nexpect gone c";
    EXPECT_THAT(play(taken_down), IsEmpty());
    script("override void CreateConstructionKit() {}");
    ASSERT_THAT(play(taken_down), ElementsAre("materials-conserved"));
    EXPECT_EQ(findings[0].subject.cause, "no kit");
    EXPECT_THAT(play(built + "damage c floor 100\nwait 1000\nexpect gone c"), IsEmpty()) << "a raid owes nothing";
}

TEST_F(Audits, NoRoundGivesSomethingForNothing) {
    const std::string gives = R"(g_Game.CreateObjectEx("Omelette", coop.GetPosition(), 0);)";
    script("", coop_action("ActionUse", gives));
    ASSERT_THAT(play(four_uses), ElementsAre("materials-conserved"));
    EXPECT_THAT(findings[0].message, HasSubstr("1 more Omelette"));

    script("", coop_action("ActionUse", gives + "job.tool.SetQuantity(job.tool.m_VarQuantity - 1);"));
    EXPECT_THAT(play("spawn e Egg 9\ntake e\n" + four_uses + "expect ground Omelette 4"), IsEmpty()) << "a trade";
    script("static int credit;", coop_action("ActionUse", gives + "Coop.credit--;"));
    EXPECT_THAT(play(four_uses), IsEmpty()) << "it is paid for in the mod's own currency";
}

TEST_F(Audits, NoRoundLeavesMoreTimers) {
    const std::string starts = "g_Game.later.CallLater(coop.Tick, 500, true);";
    script("void Tick() {}", coop_action("ActionUse", starts));
    ASSERT_THAT(play(four_uses), ElementsAre("nothing-leaks"));
    EXPECT_EQ(findings[0].subject.name, "Tick");
    script("void Tick() {}", coop_action("ActionUse", "g_Game.later.Remove(coop.Tick); " + starts));
    EXPECT_THAT(play(four_uses), IsEmpty());
}

}  // namespace
}  // namespace stockade::dayz
