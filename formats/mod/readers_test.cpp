#include <gmock/gmock.h>

#include "enforce/syntax/outline.hpp"
#include "formats/gameplay_settings.hpp"
#include "formats/mod/lzss.hpp"
#include "formats/mod/model.hpp"
#include "formats/mod/pbo.hpp"
#include "formats/mod/stringtable.hpp"
#include "testing/files.hpp"
#include "testing/mod_builders.hpp"

namespace stockade {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Lzss, CopiesOverlappingMatchesAndSpacesFromBeforeTheStart) {
    const std::string packed = std::string(
        "\x06\x05\x00"
        "ab\x02\x01",
        7);
    const auto unpack = [&](std::uint32_t sum) {
        return unpack_lzss({packed + test::word_bytes(sum), "f", "entry", ""}, 9);
    };
    const std::uint32_t sum = 3 * (' ' + 'a' + 'b');
    EXPECT_EQ(unpack(sum), "   ababab");
    EXPECT_THAT(test::error_of([&] { unpack(sum + 1); }), HasSubstr("its checksum is wrong"));
}

Pbo open_pbo_bytes(const std::string& bytes) {
    return open_pbo(
        {"m.pbo", bytes.size(), [bytes](std::uint64_t at, std::size_t count) { return bytes.substr(at, count); }});
}

TEST(Pbo, FindsEntriesAsWindowsWouldAndDropsThoseThatClimbOut) {
    const std::string text = "class Wall {}; class Wall2: Wall {}; class Wall3: Wall {};";
    const std::string bytes = test::make_pbo("my\\mod", {{"..\\up.c", "x"}, {"Data\\A.hpp", text, true}, {"b", "2"}});
    const Pbo pbo = open_pbo_bytes(bytes);
    EXPECT_EQ(pbo.prefix, "my\\mod");
    EXPECT_THAT(pbo.tree->list(), ElementsAre("b", "Data/A.hpp"));
    EXPECT_EQ(pbo.tree->find("data/a.HPP"), "Data/A.hpp");
    EXPECT_EQ(pbo.tree->read("Data/A.hpp", text.size()), text);
    EXPECT_EQ(pbo.tree->read("b", 1), "2");
    EXPECT_THAT(test::error_of([&] { pbo.tree->read("Data/A.hpp", text.size() - 1); }),
                HasSubstr("m.pbo/Data/A.hpp: error: this entry is larger than the limit"));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THAT(test::error_of([&] { open_pbo_bytes(bytes.substr(0, size)); }),
                    HasSubstr("m.pbo: error: this PBO is damaged"));
    }
}

TEST(Model, ReadsSelectionsByLodAndMemoryPoints) {
    const std::string bytes = test::make_p3d({{1, {"Base"}},
                                              {2, {"far"}},
                                              {test::geometry_lod, {"hull"}},
                                              {test::memory_lod, {"min", "Max"}},
                                              {7e15F, {"fire"}}});
    const Model model = read_model(bytes, "m.p3d").value_or(Model());
    EXPECT_THAT(model.visible, ElementsAre("base", "far"));
    EXPECT_THAT(model.geometry, ElementsAre("hull"));
    EXPECT_FALSE(model.view_geometry);
    EXPECT_EQ(model.memory_points.at("max"), (ModelPoint{2000, 4000, -2000}));
    EXPECT_FALSE(read_model("ODOL....", "m.p3d"));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THAT(test::error_of([&] { read_model(bytes.substr(0, size), "m.p3d"); }),
                    HasSubstr("m.p3d: error: this"));
    }
}

TEST(ScriptOutline, OutlinesClassesPastCommentsStringsAndConditions) {
    std::string outline;
    for (const ScriptClass& each : outline_script(R"(// class No {}
        class Ahead;
        class Wall extends Fence {
            ref array<int> m_Ids = new array<int>();
            /* override void Hidden() {} */
            override string Kit() { return "WallKit"; }
            string Brace() { Print("\" } \\"); if (Call()) { return "no"; } }
            string Joined() { return "a" + m_Name; }
        #ifdef SERVER
            void Either(int a) {
        #else
            void Either() {
        #endif
            }
            bool Hands() { return true; }
        };
        typedef Wall Alias;
        modded class Construction { void Late() {} }
        class Box<Class T> {}
        /* class Off {})",
                                                  "w.c")) {
        outline += (each.is_modded ? "\n+" : "\n") + each.name + ":" + each.parent;
        for (const ScriptMethod& method : each.methods) {
            outline += " " + method.name + "@" + std::to_string(method.where.line) + method.constant.value_or("");
        }
    }
    EXPECT_EQ(outline,
              "\nWall:Fence Kit@6WallKit Brace@7 Joined@8 Either@10 Either@12 Hands@15true\nAlias:Wall\n+Construction: "
              "Late@18\nBox:");
}

TEST(Stringtable, ReadsTheFormsThatPeopleSave) {
    for (const char* text : {
             "\"Language\",\"original\",\"english\",\"german\",\n\"STR_Wall\",\"x\",\"Wall, \"\"big\"\"\",\"Wand\",\n",
             "\xEF\xBB\xBFLANGUAGE;English;German\r\n\r\nstr_wall;\"Wall, \"\"big\"\"\";Wand",
             "My \"mod\rsep=\t\rLanguage\toriginal\tenglish\r STR_WALL \tWall, \"big\"\t\r",
         }) {
        Stringtable strings;
        strings.read(text, "stringtable.csv");
        EXPECT_EQ(strings.english("$STR_Wall"), "Wall, \"big\"") << text;
        EXPECT_EQ(strings.english("#str_wall"), "Wall, \"big\"") << text;
        EXPECT_EQ(strings.english("STR_Wall"), "STR_Wall");
    }
    EXPECT_THAT(test::error_of([] { Stringtable().read("a,b", "s.csv"); }), HasSubstr("has no header"));
    EXPECT_THAT(test::error_of([] { Stringtable().read("Language,english\na,b\nc,\"d", "s.csv"); }),
                HasSubstr("s.csv:3: error: a quote in this row is never closed"));
}

TEST(GameplaySettings, ReadsTheSwitchesHoweverTheyAreWritten) {
    const auto read = [](const char* text) {
        Settings settings;
        read_gameplay_settings(text, "g.json", settings);
        return settings;
    };
    EXPECT_EQ(read(R"({"GeneralData": {"disableBaseDamage": true}})"), (Settings{true, false}));
    EXPECT_EQ(read(R"({"BaseBuildingData": {"ConstructionData": {"disableIsCollidingCheck": 1}}})"),
              (Settings{false, true}));
    EXPECT_EQ(read("\xEF\xBB\xBF{// on\r\n\"generaldata\": {\"DISABLEBASEDAMAGE\": \"True\"}}"),
              (Settings{true, false}));
    EXPECT_EQ(read(R"({"GeneralData": {"disableBaseDamage": 0}})"), Settings());
    EXPECT_THAT(test::error_of([&] { read(R"({"GeneralData": {"disableBaseDamage": "maybe"}})"); }),
                HasSubstr("neither true nor false"));
    EXPECT_THAT(test::error_of([&] { read("{\n\"a\" 1}"); }), HasSubstr("g.json:2:"));
}

TEST(GameplaySettings, ASwitchThatTheGameDoesNotLookForHasNoEffect) {
    for (const char* text : {R"({"version": 123, "disableBaseDamage": true, "GeneralData": {}})",
                             R"({"BaseBuildingData": {"disableBaseDamage": true}})",
                             R"({"PlayerData": {"GeneralData": {"disableBaseDamage": true}}})",
                             R"({"BaseBuildingData": {"HologramData": {"disableIsCollidingCheck": true}}})",
                             R"({"ConstructionData": {"disableIsCollidingCheck": true}})"}) {
        Settings settings;
        EXPECT_EQ(read_gameplay_settings(text, "g.json", settings).size(), 1U) << text;
        EXPECT_EQ(settings, Settings()) << text;
    }
}

}  // namespace
}  // namespace stockade
