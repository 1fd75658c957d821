#include "engines/dayz/compile_report.hpp"

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/files.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CompiledMod : public testing::Test {
protected:
    CompiledMod() {
        copy(test::source_path("corpora/miniature-game"), folder / "game", std::filesystem::copy_options::recursive);
    }

    /// Its `files[]` is on line 2.
    void config(const std::string& mod, const std::string& paths, const std::string& required = "DZ_Data") {
        folder.write(mod + "/config.cpp",
                     fmt::format("class CfgPatches {{ class {0} {{ requiredAddons[] = {{\"{1}\"}}; }}; }};\n"
                                 "class CfgMods {{ class {0} {{ class defs {{ class worldScriptModule {{ files[] = "
                                 "{{{2}}}; }}; }}; }}; }};",
                                 mod, required, paths));
    }

    void script(const std::string& text, const std::string& required = "DZ_Data") {
        config("Hen", R"("Hen/4_World")", required);
        folder.write("Hen/4_World/hen.c", text);
    }

    /// "FILE:LINE" for each error, and then the subject of each thing that was not checked.
    std::vector<std::string> outline(const std::vector<std::string>& mods = {"Hen"}) {
        enforce::GamePaths paths{folder / "game"};
        for (const std::string& mod : mods) paths.judged.push_back(folder / mod);
        report = compile_report_of(*enforce::load_game(paths));
        std::vector<std::string> lines;
        lines.reserve(report.errors.size() + report.unchecked.size());
        for (const CompileReport::Error& each : report.errors)
            lines.push_back(
                fmt::format("{}:{}", std::filesystem::path(each.where.file).filename().string(), each.where.line));
        for (const CompileReport::Unchecked& each : report.unchecked) lines.push_back("unchecked " + each.subject);
        return lines;
    }

    test::TemporaryFolder folder;
    CompileReport report;
};

TEST_F(CompiledMod, APathIsWrongOnlyIfItLeavesScriptsUnloaded) {
    folder.write("Hen/4_World/hen.c", "class Hen {}");
    folder.write("Hen/Workbench/plugin.c", "class Plugin: Unknown {}");
    config("Hen", R"("Hen/4_World", "Hen/NotShipped")");
    EXPECT_THAT(outline(), IsEmpty());
    config("Hen", R"("Hen/4_Wrold")");
    EXPECT_THAT(outline(), ElementsAre("config.cpp:2"));
    folder.write("Hen/Common/common.c", "class Common {}");
    config("Hen", R"("Hen/4_World", "Hen/Comon")");
    EXPECT_THAT(outline(), ElementsAre("config.cpp:2"));
}

TEST_F(CompiledMod, APathMustStartWithAKnownPrefix) {
    folder.write("Hen/4_World/hen.c", "class Hen {}");
    config("Hen", R"("Farm\Hen\4_World")");
    EXPECT_THAT(outline(), IsEmpty()) << "nothing says where the folder is packed";
    folder.write("Hen/$PBOPREFIX$", "farm\\hen\r\n");
    EXPECT_THAT(outline(), IsEmpty());
    folder.write("Hen/$PBOPREFIX$", "prefix=Yard\\Hen;");
    EXPECT_THAT(outline(), ElementsAre("config.cpp:2"));
}

TEST_F(CompiledMod, ScriptsThatAreAbsentOrThatNothingNamesAreUnchecked) {
    config("Hen", R"("Hen/4_World")");
    EXPECT_THAT(outline(), ElementsAre("unchecked config.cpp"));
    script("class Hen {}");
    folder.write("Hen/5_Mission/forgotten.c", "class Forgotten {}");
    EXPECT_THAT(outline(), ElementsAre("unchecked forgotten.c"));
}

TEST_F(CompiledMod, AScriptThatCannotBeDecodedIsUnchecked) {
    script(std::string("i\0n\0t\0 \0a\0;\0", 12));
    EXPECT_THAT(outline(), ElementsAre("unchecked hen.c"));
}

#ifndef _WIN32
TEST_F(CompiledMod, ALinkOutOfTheModIsUncheckedIfItLeadsToScripts) {
    script("Linked linked;");
    folder.write("outside/scripts/linked.c", "class Linked {}");
    folder.write("outside/textures/hen.paa", "");
    create_symlink(folder / "outside/scripts/linked.c", folder / "Hen/4_World/linked.c");
    create_directory_symlink(folder / "outside/scripts", folder / "Hen/4_World/more");
    create_directory_symlink(folder / "outside/textures", folder / "Hen/textures");
    EXPECT_THAT(outline(), ElementsAre("unchecked linked.c", "unchecked more", "unchecked unread file"));
}
#endif

TEST_F(CompiledMod, AnAbsentAddonExcusesNoTypo) {
    script("void Use(EntityAI item) {\nitem.SetSynchDirtyy();\nGetRPCManager(); }", "Framework");
    EXPECT_THAT(outline(), ElementsAre("hen.c:2", "unchecked absent addon"));
    EXPECT_THAT(report.unchecked.at(0).remedy, HasSubstr("--with"));
}

TEST_F(CompiledMod, AMissingNameIsOneErrorThatSuggestsWith) {
    script("void Use() {\nGetRPCManager();\nGetRPCManager(); }");
    ASSERT_THAT(outline(), ElementsAre("hen.c:2"));
    EXPECT_EQ(report.errors[0].other_places, 1U);
    EXPECT_THAT(report.errors[0].fix, HasSubstr("--with"));
}

TEST_F(CompiledMod, OnlyTheGamesOwnVersionIsDefined) {
    script("#ifdef DAYZ_1_28\nint a = old;\n#endif\n#ifdef DAYZ_1_29\nint b = young;\n#endif\nint c = other;");
    EXPECT_THAT(outline(), ElementsAre("unchecked game version"));
    const auto on_revision = [&](int revision) {
        folder.write("game/scripts.txt", fmt::format("prefix=scripts\\\r\nproduct=dayz\r\nversion={}\r\n", revision));
        return outline();
    };
    EXPECT_THAT(on_revision(113'113), ElementsAre("hen.c:7"));
    EXPECT_THAT(on_revision(114'410), ElementsAre("hen.c:2", "hen.c:7"));
    EXPECT_THAT(on_revision(123'548), ElementsAre("hen.c:5", "hen.c:7"));
    EXPECT_THAT(on_revision(999'999), ElementsAre("unchecked game version"));
    EXPECT_THROW(on_revision(107'981), InputError);
}

TEST_F(CompiledMod, AnErrorSaysWhichBuildItStops) {
    script("int a = both;\n#ifdef SERVER\nint b = server;\n#else\nint c = client;\n#endif");
    ASSERT_THAT(outline(), ElementsAre("hen.c:1", "hen.c:3", "hen.c:5"));
    EXPECT_THAT(report.errors[0].message, HasSubstr("the server would not start"));
    EXPECT_EQ(report.errors[0].other_places, 0U);
    EXPECT_THAT(report.errors[1].message, HasSubstr("the server would not start"));
    EXPECT_THAT(report.errors[2].message, HasSubstr("a player's game would not start"));
    EXPECT_FALSE(report.errors[2].may_be_for_servers);
}

TEST_F(CompiledMod, AClientLacksWhatOnlyTheServerDeclares) {
    script("void Lay() { Hatch(); }");
    folder.write("Hen/4_World/egg.c", "#ifdef NO_GUI\nvoid Hatch() {}\n#endif");
    EXPECT_THAT(outline(), ElementsAre("hen.c:1"));
    folder.write("Hen/config.cpp",
                 R"(class CfgPatches { class Hen {}; }; class CfgMods { class Hen { type = "servermod";
        class defs { class worldScriptModule { files[] = {"Hen/4_World"}; }; }; }; };)");
    EXPECT_THAT(outline(), IsEmpty()) << "no client loads it";
}

TEST_F(CompiledMod, AScriptThatTestsTheServersPlatformMayBeForServersAlone) {
    script("#ifndef SERVER_FOR_WINDOWS\nint a = console;\n#endif");
    ASSERT_THAT(outline(), ElementsAre("hen.c:2"));
    EXPECT_TRUE(report.errors[0].may_be_for_servers);
}

TEST_F(CompiledMod, AFolderThatEachModuleNamesSharesItsDefines) {
    folder.write("Zinc/Common/defines.c", "#define HAS_ZINC");
    folder.write("Zinc/config.cpp", R"(class CfgPatches { class Zinc {}; }; class CfgMods { class Zinc { class defs {
        class gameScriptModule { files[] = {"Zinc/Common"}; };
        class worldScriptModule { files[] = {"Zinc/Common"}; }; }; }; };)");
    script("#ifndef HAS_ZINC\nint a = lost;\n#endif");
    EXPECT_THAT(outline({"Hen", "Zinc"}), IsEmpty());
}

TEST_F(CompiledMod, WhatStopsOnlyDiagIsNoError) {
    script("void Lay(ref Object nest) {}\nvoid Sit(ref Object nest) {}");
    EXPECT_THAT(outline(), IsEmpty());
    ASSERT_EQ(report.diag_errors.size(), 1U);
    EXPECT_EQ(report.diag_errors[0].other_places, 1U);
    EXPECT_THAT(report.diag_errors[0].message, HasSubstr("DayZDiag would not start"));
}

TEST_F(CompiledMod, AMistakeIsToldForEachFileThatHasIt) {
    script(
        "\xEF\xBB\xBF"
        "class Hen {}");
    folder.write("Hen/4_World/egg.c",
                 "\xEF\xBB\xBF"
                 "class Egg {}");
    ASSERT_THAT(outline(), ElementsAre("egg.c:1", "hen.c:1"));
    EXPECT_NE(report.errors[0].subject, report.errors[1].subject);
}

TEST_F(CompiledMod, TheEnginesConstantsAreThoseThatTheGamesScriptsName) {
    folder.write("game/scripts/3_Game/dialogs.c", "// Answers with DBB_YES.");
    script("int a = DBB_YES;\nint b = DBB_MAYBE;");
    EXPECT_THAT(outline(), ElementsAre("hen.c:2"));
}

TEST_F(CompiledMod, RequirementsAndThenNamesDecideTheOrderOfMods) {
    folder.write("Ash/4_World/a.c", "modded class Hammer { int Tier() { return 1; } }");
    folder.write("Zinc/4_World/z.c", "modded class Hammer { override int Tier() { return 2; } }");
    config("Ash", R"("Ash/4_World")");
    config("Zinc", R"("Zinc/4_World")");
    EXPECT_THAT(outline({"Ash", "Zinc"}), IsEmpty());
    EXPECT_THAT(outline({"Zinc", "Ash"}), IsEmpty());
    config("Ash", R"("Ash/4_World")", "Zinc");
    EXPECT_THAT(outline({"Ash", "Zinc"}), ElementsAre("z.c:1"));
    EXPECT_THAT(outline({"Zinc", "Ash"}), ElementsAre("z.c:1"));
}

}  // namespace
}  // namespace stockade::dayz
