// The verbs that only scripts play, for things of any class.
#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using ItemVerbs = test::PlayedMod;

TEST_F(ItemVerbs, SpawnPutsAStackOnTheGround) {
    EXPECT_THAT(play("spawn e Egg 5\nspawn h Hammer\nexpect value e m_VarQuantity 5\nexpect ground Egg 5\n"
                     "expect ground Hammer 1\nrestart\nexpect value e m_VarQuantity 5\nexpect ground Egg 5"),
                IsEmpty());
    EXPECT_THAT(play("spawn e Egg 5\nexpect ground Egg 4"), ElementsAre(HasSubstr("4")));
    EXPECT_THAT(error_in("spawn e Goose"), HasSubstr("has the item Goose"));
}

TEST_F(ItemVerbs, TakingOneThingDropsTheLast) {
    script("", R"(modded class PlayerBase {
        override void EEItemIntoHands(EntityAI item) { Crate.log += "+" + item.GetType(); }
        override void EEItemOutOfHands(EntityAI item) { Crate.log += "-" + item.GetType(); } }
        class Crate: ItemBase { static string log; string Log() { return log; } void Crate() { log = ""; } })");
    EXPECT_THAT(play("spawn b Crate\nspawn e Egg\ntake b\nexpect value b GetHierarchyParent() SurvivorBase\ntake e\n"
                     "expect value b GetHierarchyParent() null\nexpect value b Log() +Crate-Crate+Egg"),
                IsEmpty());
}

TEST_F(ItemVerbs, NobodyTakesWhatAnotherHoldsOrWhatTheScriptsKeep) {
    EXPECT_THAT(play("spawn e Egg\ntake e by=1\ntake e by=2"), ElementsAre("refused"));
    script("", R"(class Crate: ItemBase { override bool CanPutIntoHands(EntityAI parent) {
        if (GetInventory().GetCargo().GetItemCount() > 0) return false;
        return true; } })");
    EXPECT_THAT(play("spawn b Crate\nspawn e Egg\nput e b\ntake b\nexpect refused\ntake e\ntake b"),
                ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre(says_no("Crate.CanPutIntoHands", 4)));
}

TEST_F(ItemVerbs, CargoHasItsSizeAndOutlastsARestart) {
    script("", "class Crate: ItemBase { int Count() { return GetInventory().GetCargo().GetItemCount(); } }");
    EXPECT_THAT(play("spawn b Crate\nspawn x Egg\nspawn y Egg\nspawn z Egg\nput x b\nput y b\nput z b\nexpect refused\n"
                     "restart\nexpect value b Count() 2\nexpect value x GetHierarchyParent() Crate\ntake x\n"
                     "expect value b Count() 1\nput z c\nexpect refused\nput b b\nexpect refused"),
                ElementsAre("refused", "refused", "refused"));
    EXPECT_EQ(reasons.at(1), "it has no cargo");
}

TEST_F(ItemVerbs, AttachChoosesTheItem) {
    script("", R"(class Crate: ItemBase { string held;
        override void EEItemAttached(EntityAI item, string slot_name) { held = item.GetType(); } })");
    EXPECT_THAT(play("spawn b Crate\nattach b Material_Nails 3 item=BrassNail\nexpect value b held BrassNail\n"
                     "take b/Material_Nails\nexpect ground BrassNail 3"),
                IsEmpty());
    EXPECT_THAT(play("attach c Material_Nails item=Egg"), ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre(HasSubstr("inventorySlot[]")));
    EXPECT_THAT(play("attach c Material_Nails\nattach c Material_Nails item=BrassNail"), ElementsAre("refused"));
    EXPECT_THAT(error_in("attach c Perch item=Egg"), HasSubstr("has the slot Perch"));
    EXPECT_THAT(error_in("attach c Material_Nails item=Goose"), HasSubstr("has the item Goose"));
}

TEST_F(ItemVerbs, ARaidGoesThroughEEHitBy) {
    script("", R"(modded class ItemBase { string blow; float Left() { return GetHealth("", ""); }
        override void EEHitBy(TotalDamageResult result, int kind, EntityAI source, int component, string zone,
                              string ammo, vector spot, float speed) {
            blow = zone + "," + ammo + "," + kind + "," + result.GetDamage(zone, "Health");
            blow += "," + Man.Cast(source).GetIdentity().GetName(); } })");
    EXPECT_THAT(play(R"steps(attach c Material_Nails 2
build c floor Hammer
damage c floor 30
expect value c blow floor,Bullet_762x39,1,30,Survivor
damage c floor 5 ammo=MeleeAxe by=2
expect value c blow "floor,MeleeAxe,0,5,Survivor (2)"
expect health c floor 65
spawn b Crate
damage b all 40
expect value b Left() 60)steps"),
                IsEmpty());
    EXPECT_THAT(play("damage c post 5 ammo=MeleeAxe"), ElementsAre("refused")) << "it does not stand";
}

TEST_F(ItemVerbs, CallGivesEachWordAsItsParameterTakesIt) {
    script(R"(string got;
        void Note(int count, float share, bool flag, string word, Object thing, PlayerIdentity who, Man body) {
            got = "" + count + "," + share + "," + flag + "," + word;
            got += "," + thing.GetType() + "," + who.GetName() + "," + (body == null); }
        void Count(int count) {})");
    EXPECT_THAT(
        play("spawn e Egg\ncall c Note -3 0.5 true \"e\" e 1 null\nexpect value c got -3,0.5,1,e,Egg,Survivor,1"),
        IsEmpty());
    EXPECT_THAT(error_in("call c Hatch 1"), HasSubstr("Coop has no method Hatch that takes 1 argument"));
    EXPECT_THAT(error_in("call c Count many"), AllOf(HasSubstr("\"many\""), HasSubstr("give a number")));
}

TEST_F(ItemVerbs, CallOnAClientRunsTheClientsBuildAndLeavesTheServerAlone) {
    script("int side; void Mark() {\n#ifdef SERVER\nside = 1;\n#else\nside = 2;\n#endif\n}");
    EXPECT_THAT(play("connect 1\ncall c Mark client=1\nexpect value c side 0\nexpect value c side 2 client=1\n"
                     "call c Mark\nexpect value c side 1\nexpect value c side 2 client=1"),
                IsEmpty());
}

TEST_F(ItemVerbs, AnAttachmentCanBeHitAndIsKilledOnceWhoeverRuinsIt) {
    script("static int deaths; int Deaths() { return deaths; }", R"(class BrassNail: ItemBase {
        void Ruin() { SetHealth("", "", 0); } override void EEKilled(Object killer) { Coop.deaths++; } })");
    EXPECT_THAT(
        play("attach c Material_Nails item=BrassNail\ndamage c/Material_Nails all 9999\n"
             "expect value c Deaths() 1\nspawn n BrassNail\ncall n Ruin\ncall n Ruin\nexpect value c Deaths() 2"),
        testing::IsEmpty());
}

TEST_F(ItemVerbs, ACargoIsEmptiedByDeletingItsFirstItem) {
    script("", R"(class Crate: ItemBase { int Count() { return GetInventory().GetCargo().GetItemCount(); }
        void Empty() { while (Count() > 0) g_Game.ObjectDelete(GetInventory().GetCargo().GetItem(0)); } })");
    EXPECT_THAT(play("spawn b Crate\nspawn e Egg\nput e b\nexpect value b Count() 1\ncall b Empty\nexpect gone e"),
                testing::IsEmpty());
}

}  // namespace
}  // namespace stockade::dayz
