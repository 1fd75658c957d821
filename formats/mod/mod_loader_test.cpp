#include <gmock/gmock.h>

#include "formats/config/writer.hpp"
#include "formats/load_content.hpp"
#include "testing/files.hpp"
#include "testing/mod_builders.hpp"

namespace stockade {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string addon(const std::string& name, const std::string& required, const std::string& part) {
    return "class CfgPatches { class " + name + " { requiredAddons[] = {" + required + "}; }; };\n" +
           "class CfgVehicles { class Hut: BaseBuildingBase { scope = 2; model = \"my\\hut\\Hut\";\n" +
           "class Construction { class hut { class base {\n" + part + "\n}; }; }; }; };";
}

class ModFolder : public ::testing::Test {
protected:
    LoadedContent load(bool keep_going = false) const {
        return load_content({.judged = {folder / "mod"}, .keep_going = keep_going});
    }
    StructureSpec hut() const { return load().spec.structures.back(); }
    std::string load_error() const {
        return test::error_of([&] { load(); });
    }

    TemporaryFolder folder;
};

TEST_F(ModFolder, LoadsAddonsOfEveryFormAfterThoseThatTheyRequire) {
    folder.write("mod/a/Config.cpp", addon("Last", "MIDDLE, DZ_Data, Absent", "id = 3;"));
    folder.write("mod/a/config.bin", "stale");
    folder.write("mod/b/config.bin", test::make_config_bin(addon("Middle", "First", "id = 2; is_base = 1;")));
    folder.write("mod/c.PBO",
                 test::make_pbo("c", {{"config.cpp", addon("First", "", "id = 1; is_base = 0; is_gate = 1;"), true}}));
    folder.write("mod/built.pbo", test::make_pbo("a", {{"config.cpp", addon("Last", "", "id = 9;")}}));
    const PartSpec part = hut().parts.at(0);
    EXPECT_EQ(part.id, 3);
    EXPECT_TRUE(part.is_base && part.is_gate);
    EXPECT_THAT(load().mods.missing_addons, ElementsAre("Absent"));
    EXPECT_THAT(load().judged_structures, ElementsAre("Hut"));
}

TEST_F(ModFolder, WarnsOfAddonsThatRequireEachOther) {
    folder.write("mod/a/config.cpp", addon("A", "B", ""));
    folder.write("mod/b/config.cpp", addon("B", "A", ""));
    EXPECT_THAT(load().warnings.at(0).cause, HasSubstr("the addon A requires this one in turn"));
}

TEST_F(ModFolder, IncludesByPrefixBySuffixAndFromARoot) {
    folder.write("mod/a/config.cpp",
                 addon("A", "", "#include \"\\Other\\Lib\\ID.hpp\"\n#include \"\\x\\a\\Sub\\base.hpp\""));
    folder.write("mod/a/sub/Base.hpp", "is_base = 1;\n#include \"\\far\\gate.hpp\"");
    folder.write("mod/a/id.hpp", "id = 1;");
    folder.write("mod/z/$PBOPREFIX$", "product=dayz\r\nprefix=other\\lib\r\n");
    folder.write("mod/z/id.hpp", "id = 7;");
    folder.write("root/far/gate.hpp", "is_gate = 1;");
    EXPECT_THAT(load_error(), HasSubstr("Base.hpp:2:10: error: cannot find the included file \\far\\gate.hpp"));
    const PartSpec part = load_content({.judged = {folder / "mod"}, .include_roots = {folder / "root"}})
                              .spec.structures.back()
                              .parts.at(0);
    EXPECT_EQ(part.id, 7);
    EXPECT_TRUE(part.is_base && part.is_gate);
}

TEST_F(ModFolder, AnIncludeStaysInsideTheRootsAndTheDepthLimit) {
    const std::string outside = folder.write("outside.hpp", "id = 5;").string();
    folder.write("mod/self.hpp", "#include \"self.hpp\"");
    create_symlink(outside, folder / "mod/link.hpp");
    for (const std::string& path : {std::string("..\\outside.hpp"), outside, std::string("link.hpp")}) {
        folder.write("mod/config.cpp", addon("A", "", "#include \"" + path + "\""));
        EXPECT_THAT(load_error(), HasSubstr("cannot find the included file")) << path;
    }
    folder.write("mod/config.cpp", "#include \"self.hpp\"");
    EXPECT_THAT(load_error(), HasSubstr("#include files are nested deeper than the limit of 64"));
}

TEST_F(ModFolder, RefusesATextFileOverTheLimit) {
    resize_file(folder.write("mod/config.cpp", ""), 64 * 1024 * 1024 + 1);
    EXPECT_THAT(load_error(), HasSubstr("64 MiB"));
}

TEST_F(ModFolder, KeepsGoingPastWhatCannotBeRead) {
    folder.write("mod/a/config.cpp", "class A {");
    folder.write("mod/b/config.cpp", "class A: B {}; class B: A {};");
    folder.write("mod/c.pbo", "junk");
    folder.write("mod/cfgGameplay.json", "{");
    folder.write("mod/d/config.cpp", addon("D", "", "id = 1;"));
    folder.write("mod/d/hut.p3d", "junk");
    EXPECT_NE(load_error(), "(no error)");
    const LoadedContent content = load(true);
    EXPECT_EQ(content.unreadable.size(), 5U);
    EXPECT_THAT(content.judged_structures, ElementsAre("Hut"));
}

TEST_F(ModFolder, TakesTheKitTheFamilyTheBoxesAndTheNamesFromTheOtherFiles) {
    folder.write(
        "mod/hut.pbo",
        test::make_pbo("my\\hut",
                       {{"config.cpp", addon("A", "", "name = $STR_Base; collision_data[] = {Lo, hi};")},
                        {"hut.p3d", test::make_p3d({{test::memory_lod, {"hi", "lo"}}})},
                        {"stringtable.csv", "Language,english\nSTR_Base,Footing"},
                        {"s\\hut.c", R"(class Hut: Fence { string GetConstructionKitType() { return "Box"; } })"}}));
    const StructureSpec type = hut();
    EXPECT_EQ(type.kit, "Box");
    EXPECT_EQ(type.family, Family::fence);
    EXPECT_THAT(type.parts.at(0).collision_corners,
                ElementsAre(ModelPoint{2000, 4000, -2000}, ModelPoint{1000, 2000, -1000}));
    EXPECT_EQ(load().strings.english(type.parts.at(0).display_name), "Footing");
}

bool survives_writing(ContentSpec content) {
    content.tiles.clear();
    return without_locations(load_config_text(write_config(content), false).spec) == without_locations(content);
}

TEST(WriteConfig, GivesBackTheSameContent) {
    const std::string odd =
        R"(name = "say ""hi"""; id = -4; required_parts[] = {"no such"}; build_action_type = 0xFFFFFFFF;
                               stockadeCorners[] = {{1, 2, 3}, {-4, 5, 6}}; class Materials { class M { quantity = -1; }; };)";
    EXPECT_TRUE(survives_writing(load_config_text(addon("A", "", odd)).spec));
}

TEST(RealMods, EveryConfigLoadsAloneAndInItsFolder) {
    const std::filesystem::path mods = test::shared_path("data/mods");
    SKIP_WITHOUT(mods);
    std::size_t structures = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(mods)) {
        if (file.path().stem() != "config") continue;
        const LoadedContent content = load_content({.judged = {file}});
        structures += content.judged_structures.size();
        EXPECT_TRUE(survives_writing(content.spec)) << file;
    }
    EXPECT_EQ(structures, 11U);
    const LoadedContent all = load_content({.judged = {mods}});
    EXPECT_EQ(all.judged_structures.size(), 11U);
    EXPECT_TRUE(survives_writing(all.spec));
}

}  // namespace
}  // namespace stockade
