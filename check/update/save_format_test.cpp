#include "check/update/save_format.hpp"

#include <array>

#include <gmock/gmock.h>

#include "formats/load_content.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

constexpr std::string_view saving_config = R"(class CfgVehicles {
    class Hut: BaseBuildingBase { scope = 2; }; class Shed: Fence { scope = 2; }; class Peg: Inventory_Base {}; };
    class CfgMods { class M { class defs { class worldScriptModule { files[] = {"m/a", "m/b"}; }; }; }; };)";

constexpr std::string_view saving_script = R"(
const int FORMAT = 1;
const int PRICE = 5;
enum Mood { CALM, WILD }
class Inner { int depth; }
class Record { int count; string label; ref array<ref Inner> inner; void Show() { Print(count); } }
class Codec { static void Put(Serializer ctx, int value) { ctx.Write(value); } static void Other() { Print(1); } int spare; }
modded class ItemBase { int m_Days; }
modded class Construction { void Keep(ParamsWriteContext ctx) { ctx.Write(3); } }
class Root extends BaseBuildingBase {
    override void OnStoreSave(ParamsWriteContext ctx) { super.OnStoreSave(ctx); ctx.Write(FORMAT); SaveMore(ctx); GetConstruction().Keep(ctx); }
    void SaveMore(ParamsWriteContext ctx) {}
}
class Hut extends Root {
    int m_Eggs; Mood m_Mood; ref Record m_Record; int m_Unsaved;
    override void SaveMore(ParamsWriteContext ctx) { Codec.Put(ctx, m_Eggs); ctx.Write(m_Mood); ctx.Write(m_Record); }
    override bool OnStoreLoad(ParamsReadContext ctx, int version) { if (!ctx.Read(m_Eggs)) return false; return true; }
    void Cluck() { Print("cluck"); }
}
class Lamp extends ItemBase {
    override void OnStoreSave(ParamsWriteContext ctx) {
        super.OnStoreSave(ctx);
#ifdef BRIGHT
        ctx.Write(7);
#endif
    }
}
// more
)";

/// What an edit to the config or the script above is found to change, as "Class.member".
std::vector<std::string> saves_changed_by(std::string_view from, std::string_view to) {
    TemporaryFolder folder;
    bool is_edited = false;
    for (const auto& [name, text] :
         {std::pair{"/config.cpp", saving_config}, {"/scripts/4_World/a.c", saving_script}}) {
        std::string edited(text);
        if (const std::size_t at = text.find(from); at != std::string::npos) edited.replace(at, from.size(), to);
        is_edited = is_edited || edited != text;
        folder.write(std::string("old") + name, std::string(text));
        folder.write(std::string("new") + name, edited);
    }
    EXPECT_TRUE(is_edited) << from;
    const SaveComparison comparison =
        compare_saves(load_content({.judged = {folder / "old"}}).mods, load_content({.judged = {folder / "new"}}).mods);
    std::vector<std::string> names(comparison.unparsed_files.size(), "unparsed");
    if (comparison.loads_other_scripts) names.emplace_back("files[]");
    for (const SaveChange& change : comparison.changes) names.push_back(change.owner + "." + change.member);
    return names;
}

TEST(SaveFormat, AChangeToWhatIsSavedIsFoundWhereItIs) {
    const std::string saves = " override void OnStoreSave(ParamsWriteContext ctx) { ctx.Write(1); } ";
    const std::vector<std::array<std::string, 3>> edits = {
        {"ctx.Read(m_Eggs)", "ctx.Read(m_Mood)", "Hut.OnStoreLoad"},
        {"ctx.Write(FORMAT);", "ctx.Write(FORMAT); ctx.Write(0);", "Root.OnStoreSave"},
        {"ctx.Write(m_Mood); ctx.Write(m_Record);", "ctx.Write(m_Record); ctx.Write(m_Mood);", "Hut.SaveMore"},
        {"ctx.Write(3);", "ctx.Write(3.5);", "Construction.Keep"},
        {"ctx.Write(value);", "", "Codec.Put"},
        {"int m_Eggs;", "string m_Eggs;", "Hut.m_Eggs"},
        {"FORMAT = 1", "FORMAT = 2", ".FORMAT"},
        {"CALM, WILD", "WILD, CALM", ".Mood"},
        {"int count; string label;", "string label; int count;", "Record."},
        {"int depth;", "float depth;", "Inner.depth"},
        {"ctx.Write(7);", "ctx.Write(7); ctx.Write(8);", "Lamp.OnStoreSave"},
        {"#ifdef BRIGHT", "#ifdef DIM", "Lamp.OnStoreSave"},
        {"int m_Days;", saves, "ItemBase.OnStoreSave"},
        {"int m_Days;", "override void WriteVarsToCTX(Serializer ctx) { ctx.Write(1); }", "ItemBase.WriteVarsToCTX"},
        {"// more", "modded class CombinationLock {" + saves + "}", "CombinationLock.OnStoreSave"},
        {"// more", "class Shed extends Fence {" + saves + "}", "Shed.OnStoreSave"},
        {"Root extends BaseBuildingBase", "Root extends Fence", "Hut."},
        {R"("m/a", "m/b")", R"("m/b", "m/a")", "files[]"},
        {R"("m/a", )", "", "files[]"},
        {"Shed: Fence", "Shed: Watchtower", "shed."},
        {"// more", "class Broken { void F() { ctx.Write(; } }", "unparsed"},
    };
    for (const auto& [from, to, changed] : edits)
        EXPECT_THAT(saves_changed_by(from, to), testing::ElementsAre(changed)) << to;
}

TEST(SaveFormat, OtherEditsAreNoChange) {
    const std::vector<std::array<std::string, 2>> edits = {
        {"ctx.Write(FORMAT);", "\n// first\nctx . Write( FORMAT ) ; /* then */\n"},
        {"return false;", "{ return false; }"},
        {"Hut extends Root", "Hut: Root"},
        {"\"cluck\"", "\"crow\""},
        {R"("m/a")", R"("M\A", "m/new")"},
        {"PRICE = 5", "PRICE = 6"},
        {"int m_Unsaved;", "string m_Unsaved; int m_New;"},
        {"Print(count);", "Print(label);"},
        {"Print(1); } int spare;", "Print(2); } float spare;"},
        {"int m_Days;", "int m_Days; int m_Nights;"},
        {"// more", "#ifdef OTHER\nvoid Unrelated() {}\n#endif"},
        {"// more", "class Peg extends ItemBase {} class Shed extends Fence {} modded class Fence { void F() {} }"},
        {"// more",
         "class Novel extends ItemBase { override void OnStoreSave(ParamsWriteContext ctx) { ctx.Write(1); } }"},
    };
    for (const auto& [from, to] : edits) EXPECT_THAT(saves_changed_by(from, to), testing::IsEmpty()) << to;
}

}  // namespace
}  // namespace stockade
