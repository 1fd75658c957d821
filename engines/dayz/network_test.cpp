// Players who differ, and their clients.
#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Network = test::PlayedMod;

TEST_F(Network, EachPlayerKeepsAnIdentityOfTheirOwn) {
    script(
        R"(string owner;
        override void OnStoreSave(ParamsWriteContext ctx) { super.OnStoreSave(ctx); ctx.Write(owner); }
        override bool OnStoreLoad(ParamsReadContext ctx, int version) { return super.OnStoreLoad(ctx, version) && ctx.Read(owner); }
        void Claim(PlayerIdentity who) { owner = who.GetId(); })",
        R"(modded class ActionBuildPart { override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) {
        return !g_Game.IsServer() || Coop.Cast(target.thing).owner == player.GetIdentity().GetId(); } })");
    EXPECT_THAT(play("call c Claim 3\nattach c Material_Nails 2\nrestart\nbuild c floor Hammer by=1\nexpect refused\n"
                     "build c floor Hammer by=2\nexpect refused\nbuild c floor Hammer by=3\nexpect built c floor"),
                ElementsAre("refused", "refused"));
}

TEST_F(Network, TheMissionHearsOfWhoComesAndGoes) {
    script("static string log; string Log() { return log; }");
    folder.write("mod/scripts/5_Mission/mission.c", R"(modded class MissionServer {
        override void InvokeOnConnect(PlayerBase player, PlayerIdentity who) { Coop.log += "+" + who.GetName(); }
        override void InvokeOnDisconnect(PlayerBase player) { Coop.log += "-" + player.GetIdentity().GetName(); } })");
    EXPECT_THAT(play("connect 2\ndisconnect 2\nexpect value c Log() \"+Survivor+Survivor (2)-Survivor (2)\""),
                IsEmpty());
}

TEST_F(Network, AClientGetsRegisteredVariablesAlone) {
    script(R"(int shown, secret; void Coop() { RegisterNetSyncVariableInt("shown"); }
        void Set(int both) { shown = both; secret = both; SetSynchDirty(); })");
    EXPECT_THAT(play("connect 1\ncall c Set 4\nconnect 2\nexpect value c shown 4 client=1\n"
                     "expect value c shown 4 client=2\nexpect value c secret 0 client=1"),
                IsEmpty());
}

TEST_F(Network, WhatTheInventoryScreenMakesIsSentToNoClient) {
    script("", R"(class Crate: ItemBase {
        override bool CanDisplayCargo() { g_Game.CreateObjectEx("Egg", "0 0 0", 0); return true; } })");
    EXPECT_THAT(play("connect 1\nspawn b Crate\nspawn h Hammer\nput h b\nwait 1"), IsEmpty());
}

TEST_F(Network, RemoteCallsGoBothWays) {
    script(R"(int heard; string asker;
        void Say(int number, PlayerIdentity to) { ScriptRPC rpc = new ScriptRPC; rpc.Write(number); rpc.Send(this, 9, true, to); }
        override void OnRPC(PlayerIdentity from, int kind, ParamsReadContext ctx) {
            if (kind != 9 || !ctx.Read(heard) || !g_Game.IsServer()) return;
            asker = from.GetName();
            Say(heard + 1, from); })");
    EXPECT_THAT(play(R"steps(connect 1
connect 2
call c Say 5 null client=2
expect value c heard 5
expect value c asker "Survivor (2)"
expect value c heard 6 client=2
expect value c heard 0 client=1
call c Say 8 null
expect value c heard 8 client=1
expect value c heard 8 client=2)steps"),
                IsEmpty());
}

TEST_F(Network, ARemoteCallMustBeReadAsItWasWritten) {
    script(R"(void Say() { ScriptRPC rpc = new ScriptRPC; rpc.Write("hen"); rpc.Write(3); rpc.Send(this, 9, true); }
        override void OnRPC(PlayerIdentity from, int kind, ParamsReadContext ctx) { int count; ctx.Read(count); })");
    for (const char* steps : {"call c Say client=1", "connect 1\ncall c Say"}) {
        ASSERT_THAT(play(steps), ElementsAre("clients-converge")) << steps;
        EXPECT_EQ(findings[0].subject.name, "Coop.OnRPC");
        EXPECT_EQ(findings[0].where.line, 3);
        EXPECT_THAT(findings[0].message, HasSubstr("its sender wrote a string"));
    }
}

TEST_F(Network, WhatAClientSendsAsItStartsArrivesEachTimeThatItJoins) {
    script("int Requests() { return g_Game.requests; }");
    folder.write("mod/scripts/3_Game/start.c", R"(
        modded class Mission { override void OnMissionStart() {
            if (!g_Game.IsServer()) { ScriptRPC call = new ScriptRPC; call.Send(null, 9, true); } } }
        modded class CGame { int requests; override void OnRPC(PlayerIdentity from, Object about, int kind, ParamsReadContext ctx) {
            requests++; } })");
    EXPECT_THAT(play("connect 1\nexpect value c Requests() 1\ndisconnect 1\nconnect 1\nexpect value c Requests() 2"),
                testing::IsEmpty());
}

TEST_F(Network, AFixedArrayArrivesWhole) {
    script(
        R"(int sum; void Tell() { int sent[2] = {3, 4}; ScriptRPC call = new ScriptRPC; call.Write(sent); call.Send(this, 1, true); }
        override void OnRPC(PlayerIdentity from, int kind, ParamsReadContext ctx) { int got[2]; ctx.Read(got); sum = got[0] + got[1]; })");
    EXPECT_THAT(play("call c Tell client=1\nexpect value c sum 7"), testing::IsEmpty());
}

TEST_F(Network, AClientGetsThePhasesOfAnimations) {
    script(R"(void Hoist() { SetAnimationPhase("mast", 0.5); } float Mast() { return GetAnimationPhase("mast"); })");
    EXPECT_THAT(play("connect 1\ncall c Hoist\nconnect 2\nexpect value c Mast() 0.5 client=1\n"
                     "expect value c Mast() 0.5 client=2"),
                testing::IsEmpty());
}

}  // namespace
}  // namespace stockade::dayz
