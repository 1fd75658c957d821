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

TEST_F(ModFolder, SlipsAreOneWarningForEachJudgedFile) {
    std::string slips;
    for (int line = 0; line < 300; ++line) slips += "\nlist" + std::to_string(line) + "[] = {1,};";
    folder.write("mod/a/config.cpp", "class A { v = 1; v = 2;" + slips + "\n#include \"../both.hpp\"\n};");
    folder.write("mod/b/config.cpp", "class B {\n#include \"../both.hpp\"\n};");
    folder.write("mod/both.hpp", "\nw[] = {1; 2};");
    folder.write("other/config.cpp", "class C { v[] = {1,}; v[] -= {1}; }\n" + addon("C", "", "id = none;"));
    const LoadedContent content = load_content({.judged = {folder / "mod"}, .dependencies = {folder / "other"}});
    ASSERT_EQ(content.warnings.size(), 2U);
    EXPECT_EQ(content.warnings[0].where, (SourceLocation{(folder / "mod/a/config.cpp").generic_string(), 1}));
    EXPECT_THAT(content.warnings[0].cause, HasSubstr("300 more"));
    EXPECT_EQ(content.warnings[1].where, (SourceLocation{(folder / "mod/both.hpp").generic_string(), 2}));
    EXPECT_THAT(content.warnings[1].cause, testing::Not(HasSubstr("more")));
    EXPECT_TRUE(content.notes.empty());
}

TEST_F(ModFolder, AnLfsPointerIsNamedWhateverItStandsFor) {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:01\nsize 48211\n";
    for (const char* name : {"a.pbo", "config.bin", "a.rbxm", "a.rbxl", "a.png", "a.jpg"}) {
        EXPECT_THAT(test::error_of([&] { load_content({.judged = {folder.write(name, pointer)}}); }),
                    HasSubstr("Git LFS pointer"))
            << name;
    }
    folder.write("mod/hut.pbo", test::make_pbo("my\\hut", {{"config.cpp", addon("A", "", "")}, {"hut.p3d", pointer}}));
    EXPECT_THAT(load(true).unreadable.at(0).cause, HasSubstr("Git LFS pointer"));
}

TEST_F(ModFolder, AModelInAnOldFormIsLeftUnreadAndIsNotDamaged) {
    using namespace std::string_literals;
    folder.write("mod/config.cpp", addon("A", "", "id = 1;"));
    for (const std::string& start : {"MLOD\1\1\0\0\1\0\0\0SP3X"s, "MLOD\1\1\0\0\1\0\0\0SP3D"s, "SP3X"s}) {
        folder.write("mod/hut.p3d", start + std::string(100, '\0'));
        const LoadedContent content = load(true);
        EXPECT_TRUE(content.unreadable.empty());
        EXPECT_EQ(content.mods.types.at(0).model.model, nullptr);
        EXPECT_THAT(content.mods.types.at(0).model.why_unread, HasSubstr("SP3X"));
    }
}

TEST_F(ModFolder, OnlyTheTypesFilesThatAServerLoadsCount) {
    const auto write_types = [&](const std::string& path, const std::string& name) {
        return folder.write(path, "<types><type name='" + name + "'/></types>");
    };
    const auto listed_in = [](std::vector<std::filesystem::path> paths) {
        return load_content({.judged = std::move(paths)}).mods.economy.names;
    };
    write_types("mod/extras/types.xml", "Sample");
    write_types("mod/extras/db/types.xml", "SampleMission");
    write_types("mission/db/types.xml", "Main");
    write_types("mission/db/more_types.xml", "Stray");
    write_types("mission/CE/Walls.xml", "Registered");
    write_types("mission/CE/events.xml", "OfAnotherKind");
    const auto unregistered = write_types("mission/CE/extra_types.xml", "Unregistered");
    const auto core = folder.write("mission/cfgEconomyCore.xml", R"(<economycore><ce folder="ce">
        <file name="walls.xml" type="types"/> <file name="events.xml" type="events"/> <file name="gone.xml" type="types"/>
        <!-- <file name="extra_types.xml" type="types"/> --> </ce></economycore>)");
    EXPECT_THAT(listed_in({folder / "mod", folder / "mission"}), ElementsAre("main", "registered"));
    EXPECT_THAT(listed_in({core}), ElementsAre("main", "registered"));
    EXPECT_THAT(listed_in({folder / "mission/db"}), ElementsAre("main"));
    EXPECT_THAT(listed_in({folder / "mission", unregistered}), ElementsAre("main", "registered", "unregistered"));
    EXPECT_THAT(load_content({.judged = {core}}).warnings.at(0).cause, HasSubstr("ce/gone.xml"));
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
