// What mods commonly do, and where the stand-in's gaps could make a false error of it, or hide a true one.
#include <string>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ScriptHabits : public test::MiniatureGame {
protected:
    void declare_natives(const std::string& text) { folder.write("game/scripts/3_Game/more.c", text); }

    /// The statements are on line 4.
    void on_attaching(const std::string& statements, const std::string& members = "", const std::string& more = "") {
        script(members + "\noverride void EEItemAttached(EntityAI item, string slot) { " + statements + " }", more);
    }

    static auto is_clean() { return AllOf(HasSubstr("passed"), Not(HasSubstr("not checked"))); }
    static auto fails_with(const std::string& text) { return AllOf(HasSubstr("FAILED"), HasSubstr(text)); }
    static auto is_unchecked_for(const std::string& reason) {
        return AllOf(HasSubstr("inconclusive"), HasSubstr("it may come from " + reason));
    }
};

TEST_F(ScriptHabits, AnObjectThatIsLetGoIsNotCalledBack) {
    const std::string alarm =
        "class Alarm { Object bell; void Alarm() { g_Game.later.CallLater(Ring, 500); } void Ring() { bell.GetType(); "
        "} }";
    const std::string members = "ref Alarm alarm; ref array<ref Alarm> alarms = {};";
    for (const char* statements : {"alarm = new Alarm; alarm = null;", "alarms.Insert(new Alarm); alarms.Remove(0);"}) {
        on_attaching(statements, members, alarm);
        EXPECT_THAT(told("wait 1000"), is_clean()) << statements;
    }
    on_attaching("alarm = new Alarm;", members, alarm);
    EXPECT_THAT(told("wait 1000"), fails_with("bell is null"));
    EXPECT_THAT(told("build c floor Hammer\ndamage c floor 100\nwait 1000"), is_clean()) << "it goes with its owner";
}

TEST_F(ScriptHabits, SettingsThatAreWrittenCanBeReadBack) {
    declare_natives(
        "class JsonSerializer { proto bool WriteToString(void from, bool isIndented, out string text);\n"
        "proto bool ReadFromString(void into, string text, out string error); }");
    const std::string settings = "class Settings { ref array<int> tiers = {}; }";
    const std::string start = "JsonSerializer json = new JsonSerializer; string text, error;";
    const std::string save =
        R"(Settings first = new Settings; first.tiers.Insert(7); json.WriteToString(first, false, text);
        if (!FileExist("a.json")) FPrintln(OpenFile("a.json", FileMode.WRITE), text);)";
    const std::string load = R"(Settings read = new Settings;
        if (FGets(OpenFile("A.json", FileMode.READ), text) > 0) json.ReadFromString(read, text, error);
        int tier = read.tiers[0];)";
    on_attaching(start + save + load, "", settings);
    EXPECT_THAT(told(""), is_clean());
    EXPECT_THAT(told("restart"), is_clean());
    on_attaching(start + load, "", settings);
    EXPECT_THAT(told(""), fails_with("out of range"));
}

TEST_F(ScriptHabits, ASiteHasWhatItsKitSets) {
    const auto write_script = [&](const std::string& used) {
        folder.write("mod/scripts/4_World/coop.c", R"(
            class CoopKit: KitBase { void OnPlacementComplete(Man player, vector position) {
                Coop.Cast(g_Game.CreateObjectEx("Coop", "0 0 0", 0)).owner = player; } }
            class Coop: BaseBuildingBase { Object owner; Object guest;
                override string GetConstructionKitType() { return "CoopKit"; }
                override void EEItemAttached(EntityAI item, string slot) { )" +
                                                       used + ".GetType(); } }");
    };
    write_script("owner");
    EXPECT_THAT(told(""), is_clean());
    write_script("guest");
    EXPECT_THAT(told(""), fails_with("guest is null"));
}

TEST_F(ScriptHabits, AStaticThatNothingSetsIsNullInTheGameToo) {
    on_attaching("seen.Insert(slot);", "static ref array<string> seen;");
    EXPECT_THAT(told(""), fails_with("seen is null"));
    on_attaching("seen.Insert(slot);", "static ref array<string> seen; static void Start() { seen = {}; }");
    EXPECT_THAT(told(""), is_unchecked_for("start-up"));
}

TEST_F(ScriptHabits, AskingWhoIsNearHidesNoLaterError) {
    on_attaching(
        R"(array<Object> near = {}; g_Game.GetObjectsAtPosition(GetPosition(), 5, near); Man visitor;
        foreach (Object each: near) if (Man.Cast(each)) visitor = Man.Cast(each);
                    if (visitor.GetIdentity().GetId() != "" && near.Find(this) >= 0) guest.GetType();)",
        "Object guest;");
    EXPECT_THAT(told(""), fails_with("guest is null"));
}

TEST_F(ScriptHabits, AFailureOnAClientIsAnError) {
    script("Object icon; void OnVariablesSynchronized() { icon.GetType(); }");
    EXPECT_THAT(told("connect 1"), fails_with("on a client, icon is null"));
}

TEST_F(ScriptHabits, AMethodThatMeasuresTheModelIsListedAsNotChecked) {
    script("bool IsPlayerInside(PlayerBase player, string selection) { return true; }");
    EXPECT_THAT(json_of("stockade check mod --game game")["not_checked"],
                testing::Contains("what the mod's IsPlayerInside would answer, since there is no model to measure"));
}

TEST_F(ScriptHabits, AMemberThatIsSavedMustBeLoaded) {
    script(
        "int eggs; override void OnStoreSave(ParamsWriteContext stream) { super.OnStoreSave(stream); "
        "stream.Write(eggs); }");
    EXPECT_THAT(told("restart"), fails_with("loading never reads eggs"));
}

TEST_F(ScriptHabits, AnEndlessLoopIsBlamedAndNotWhatItCalls) {
    on_attaching("while (true) Count();", "void Count() { for (int i; i < 1000; i++) {} }");
    EXPECT_THAT(told(""), fails_with("in Coop.EEItemAttached, it is still running"));
}

}  // namespace
}  // namespace stockade
