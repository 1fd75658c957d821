// The stand-in by itself, on the miniature game with one script of a mod.
#include "engines/dayz/stand_in/stand_in.hpp"

#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "testing/files.hpp"

namespace stockade::dayz {
namespace {

using testing::IsEmpty;

class StartedStandIn : public testing::Test {
protected:
    /// Starts the game, and makes a Crate with these members. It has a slot for nails, and 100 hit points.
    Entity& crate_with(const std::string& members) {
        folder.write("mod/config.cpp", R"(class CfgVehicles { class Inventory_Base;
            class Crate: Inventory_Base { attachments[] = {"Material_Nails"}; weight = 7; }; };)");
        folder.write("mod/4_World/crate.c", "class Crate: ItemBase { string log; " + members + " }");
        world.emplace(
            enforce::load_game({.game = test::source_path("corpora/miniature-game"), .judged = {folder / "mod"}}));
        world->start([](StandIn&) {});
        world->reset();
        return *world->spawn(world->name("Crate"));
    }

    std::string log_of(const Entity& crate) {
        return std::string(world->machine.text(*world->machine.field(crate.object, world->name("log"))));
    }
    SlotId nail_slot() { return world->config.slot_named(world->name("material_NAILS")); }

    test::TemporaryFolder folder;
    std::optional<StandIn> world;
};

TEST_F(StartedStandIn, SendsEventsInOrder) {
    Entity& crate = crate_with(R"(void Crate() { log += "made "; } override void EEInit() { log += "init "; }
        override void EEItemAttached(EntityAI item, string slot) { log += "+" + slot; }
        override void EEItemDetached(EntityAI item, string slot) { log += " -" + item.GetType(); })");
    Entity* const nail = world->spawn(world->name("Nail"), &crate, nail_slot());
    EXPECT_EQ(crate.attachment_in(nail_slot()), nail);
    world->move(*nail, nullptr, SlotId::none);
    EXPECT_THAT(crate.attachments, IsEmpty());
    EXPECT_EQ(log_of(crate), "made init +Material_Nails -Nail");
}

TEST_F(StartedStandIn, DeletesAnEntityAndItsAttachmentsAtTheEndOfTheFrame) {
    Entity& crate = crate_with("void Vanish() { GetGame().ObjectDelete(this); }");
    const Entity* const nail = world->spawn(world->name("Nail"), &crate, nail_slot());
    world->machine.send(crate.object, world->name("Vanish"));
    EXPECT_EQ(world->entity_of(crate.object), &crate);
    world->advance(0);
    EXPECT_EQ(world->entity_of(crate.object), nullptr);
    EXPECT_TRUE(nail->is_gone);
}

TEST_F(StartedStandIn, MakesQueuedCallsWhenTheyAreDue) {
    const Entity& crate = crate_with(R"(void Note() { log += "x"; }
        override void EEInit() { GetGame().later.CallLater(Note, 500); GetGame().later.CallLater(Note, 2000, true); })");
    world->advance(499);
    EXPECT_EQ(log_of(crate), "");
    world->advance(1);
    EXPECT_EQ(log_of(crate), "x");
    world->advance(3500);
    EXPECT_EQ(log_of(crate), "xxx");
}

TEST_F(StartedStandIn, AScriptMayTickAndClearItsOwnQueue) {
    const Entity& crate = crate_with(R"(ref ScriptCallQueue own = new ScriptCallQueue; void Note() { log += "x"; }
        void EEInit() {
            GetGame().later.CallLater(Note, 100);
            own.CallLater(Note, 500);
            own.Tick(0.25);
            log += own.GetRemainingTime(Note).ToString();
            own.Tick(0.25);
            own.CallLater(Note, 500);
            own.Clear();
        })");
    EXPECT_EQ(log_of(crate), "250x");
    world->advance(1000);
    EXPECT_EQ(log_of(crate), "250xx");
}

TEST_F(StartedStandIn, FilesOutlastARestart) {
    crate_with(R"(void EEInit() {
            string line;
            FileHandle file = OpenFile("$profile:Tally.txt", FileMode.READ);
            while (FGets(file, line) >= 0) log += line + ",";
            file = OpenFile("$profile:tally.txt", FileMode.APPEND);
            FPrintln(file, log.Length());
            CloseFile(file);

            FileSerializer stream = new FileSerializer;
            array<int> kept = {};
            if (stream.Open("$profile:kept.bin", FileMode.READ) && stream.Read(kept)) log += " " + kept.Count();
            kept.Insert(1);
            stream.Open("$profile:kept.bin", FileMode.WRITE);
            stream.Write(kept);
            stream.Close();
        })");
    for (const char* expected : {"0, 1", "0,2, 2"}) {
        world->restart();
        EXPECT_EQ(log_of(*world->spawn(world->name("Crate"))), expected);
    }
    world->reset();
    EXPECT_EQ(log_of(*world->spawn(world->name("Crate"))), "");
}

TEST_F(StartedStandIn, ASaveLeavesOutWhatIsNonSerialized) {
    Entity& crate = crate_with(R"(ref Deed deed = new Deed;
        override void OnStoreSave(ParamsWriteContext stream) { deed.owner = 4; deed.visits = 5; stream.Write(deed); }
        override bool OnStoreLoad(ParamsReadContext stream, int version) {
            stream.Read(deed);
            log = "" + deed.owner + deed.visits;
            return true;
        }
        } class Deed { [NonSerialized()] int visits = 1; int owner;)");
    EXPECT_EQ(log_of(*world->load(world->save(crate))), "41");
}

TEST_F(StartedStandIn, HealthLevelsChangeAtTheirBoundaries) {
    Entity& crate = crate_with(
        R"(override void EEHealthLevelChanged(int from, int to, string zone) { log += "" + from + to + " "; })");
    for (const Health points : {71, 70, 51, 50, 1, -5}) world->set_health(crate, 0, points * hit_point);
    EXPECT_EQ(log_of(crate), "01 12 23 34 ");
    EXPECT_EQ(crate.health[0], 0);
}

TEST_F(StartedStandIn, CallsTheOverloadThatTheGameCalls) {
    const Entity& crate = crate_with(R"(override bool CanDisplayAttachmentSlot(string slot) { return false; }
        bool CanReleaseAttachment(float other) { return false; })");
    EXPECT_TRUE(world->asks(crate.object, "CanDisplayAttachmentSlot", {slot_value(nail_slot())}));
    EXPECT_TRUE(world->asks(crate.object, "CanReleaseAttachment", {crate.object}));
}

TEST_F(StartedStandIn, ASyncedNameMayLeadThroughMembers) {
    const Entity& crate = crate_with(R"(ref ConstructionPart held = new ConstructionPart("");
        void Crate() { held.nails = 5; RegisterNetSyncVariableInt("held.nails", 2, 9); RegisterNetSyncVariableInt("held.no"); })");
    EXPECT_EQ(world->synced_value(crate, crate.synced.at(0))->integer(), 5);
    EXPECT_EQ(crate.synced[0].most, 9);
    EXPECT_EQ(world->synced_value(crate, crate.synced.at(1)), nullptr);
}

TEST_F(StartedStandIn, ReadsTheMergedConfig) {
    const Entity& crate = crate_with("int Read(string path) { return GetGame().ConfigGetInt(path); }");
    const auto read = [&](const char* path) {
        return world->machine.send(crate.object, world->name("Read"), {world->machine.string(path)}).integer();
    };
    EXPECT_EQ(read("cfgVehicles CRATE weight"), 7);
    EXPECT_EQ(read("CfgVehicles Crate DamageSystem GlobalHealth Health hitpoints"), 100);
    EXPECT_EQ(read("CfgVehicles Crate absent"), 0);
}

TEST_F(StartedStandIn, ASaveOutlastsARestart) {
    Entity& crate = crate_with(R"(override void OnStoreSave(ParamsWriteContext stream) { stream.Write(log); }
        override bool OnStoreLoad(ParamsReadContext stream, int version) { return stream.Read(log); })");
    *world->machine.field(crate.object, world->name("log")) = world->machine.string("kept");
    world->spawn(world->name("Nail"), &crate, nail_slot());
    const SavedEntity saved = world->save(crate);
    world->restart();
    EXPECT_THAT(world->entities, IsEmpty());
    const Entity& loaded = *world->load(saved);
    EXPECT_EQ(log_of(loaded), "kept");
    EXPECT_NE(loaded.attachment_in(nail_slot()), nullptr);
    EXPECT_THAT(world->machine.failures, IsEmpty());
}

TEST_F(StartedStandIn, ALoadIntoTheWrongMemberIsAFailure) {
    Entity& crate = crate_with(R"(int a, b;
        override void OnStoreSave(ParamsWriteContext stream) { stream.Write(a); stream.Write(b); }
        override bool OnStoreLoad(ParamsReadContext stream, int version) { return stream.Read(b) && stream.Read(a); })");
    world->load(world->save(crate));
    EXPECT_EQ(world->machine.failures.at(0).cause, Failure::Cause::misread);
    EXPECT_EQ(world->machine.failures[0].taint, Taint::none);
}

TEST_F(StartedStandIn, AnIsolatedRunTaintsItsFailuresAndNothingAfterIt) {
    const Entity& crate = crate_with("void Fail() { Object nothing; nothing.GetType(); }");
    EXPECT_NE(world->run_isolated("a rehearsal", [&] { world->machine.send(crate.object, world->name("Fail")); }),
              Taint::none);
    EXPECT_EQ(world->machine.failures.at(0).cause, Failure::Cause::null_pointer);
    EXPECT_EQ(world->machine.taints.reason(world->machine.failures[0].taint), "a rehearsal");
    EXPECT_EQ(world->machine.taints.control(), Taint::none);
}

}  // namespace
}  // namespace stockade::dayz
