// `diff OLD NEW --game`, on the miniature game.
#include <string>

#include "testing/miniature_game_fixture.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class PlayedUpdate : public test::MiniatureGame {
protected:
    /// `saving` and `loading` follow the calls of `super`.
    void version(const std::string& name, const std::string& saving, const std::string& loading) {
        bring("scripts/cascade-finished-in-script", name);
        folder.write(name + "/scripts/4_World/coop.c",
                     "class CoopKit: KitBase {}\nclass Coop: BaseBuildingBase {\n"
                     "int m_Eggs; int m_Hens; string m_Owner;\n"
                     "override void OnStoreSave(ParamsWriteContext ctx) {\nsuper.OnStoreSave(ctx);\n" +
                         saving +
                         "\n}\noverride bool OnStoreLoad(ParamsReadContext ctx, int version) {\n"
                         "if (!super.OnStoreLoad(ctx, version))\nreturn false;\n" +
                         loading + "\n}\n}\n");
    }

    void old_version_with_eggs() { version("old", "ctx.Write(m_Eggs);", "return ctx.Read(m_Eggs);"); }
    void new_version_that_adds_hens_last() {
        version("new", "ctx.Write(m_Eggs); ctx.Write(m_Hens);", "ctx.Read(m_Eggs); ctx.Read(m_Hens); return true;");
    }

    const std::string command = "stockade diff old new --game game";
};

TEST_F(PlayedUpdate, AnOldSaveThatIsMisreadIsAnErrorWithAScenario) {
    old_version_with_eggs();
    version("new", "ctx.Write(m_Owner); ctx.Write(m_Eggs);", "return ctx.Read(m_Owner) && ctx.Read(m_Eggs);");
    EXPECT_EQ(run(command).status, 1);
    const Json error = finding_in(json_of(command), "sync-round-trip");
    EXPECT_THAT(error.value("message", ""), HasSubstr("loading reads m_Owner, a string, where saving wrote m_Eggs"));
    EXPECT_THAT(error.value("scenario", ""), EndsWith("update new\n"));
    folder.write("found.scenario", error.value("scenario", ""));
    EXPECT_EQ(run("stockade replay found.scenario --game game").status, 1);
}

TEST_F(PlayedUpdate, AValueThatSilentlyGoesIntoAnotherMemberIsAnError) {
    old_version_with_eggs();
    version("new", "ctx.Write(m_Hens); ctx.Write(m_Eggs);", "ctx.Read(m_Hens); ctx.Read(m_Eggs); return true;");
    EXPECT_THAT(finding_in(json_of(command), "sync-round-trip").value("message", ""), HasSubstr("m_Eggs"));
}

TEST_F(PlayedUpdate, PlaySettlesAChangeThatAllowsForOldSaves) {
    old_version_with_eggs();
    new_version_that_adds_hens_last();
    EXPECT_EQ(run("stockade diff old new").status, 3);
    const test::ShellResult result = run(command);
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_THAT(result.out, HasSubstr("saved under the old version and loaded under the new"));
}

TEST_F(PlayedUpdate, AVersionNumberLetsValuesMove) {
    version("old", "int form = 1; m_Eggs = 5; ctx.Write(form); ctx.Write(m_Eggs);",
            "int form; return ctx.Read(form) && ctx.Read(m_Eggs);");
    version("new", "int form = 2; ctx.Write(form); ctx.Write(m_Hens); ctx.Write(m_Eggs);",
            "int form; return ctx.Read(form) && (form < 2 || ctx.Read(m_Hens)) && ctx.Read(m_Eggs);");
    const test::ShellResult result = run(command);
    EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST_F(PlayedUpdate, AKindOfSaveThatPlayNeverMadeKeepsTheGap) {
    version("old", "ctx.Write(m_Eggs);\nif (m_Eggs > 0)\nctx.Write(m_Owner);",
            "return ctx.Read(m_Eggs) && (m_Eggs == 0 || ctx.Read(m_Owner));");
    new_version_that_adds_hens_last();
    EXPECT_EQ(run(command).status, 3);
    EXPECT_THAT(finding_in(json_of(command), "save-format-changed"), testing::Not(IsEmpty()));
}

TEST_F(PlayedUpdate, AFaultOfBothVersionsIsNotTheUpdatesAndSettlesNothing) {
    version("old", "ctx.Write(m_Eggs);", "return ctx.Read(m_Owner);");
    version("new", "ctx.Write(m_Eggs); ctx.Write(m_Hens);", "return ctx.Read(m_Owner);");
    EXPECT_EQ(run(command).status, 3);
    EXPECT_THAT(finding_in(json_of(command), "sync-round-trip"), IsEmpty());
}

TEST_F(PlayedUpdate, ANewVersionThatDoesNotCompileFails) {
    old_version_with_eggs();
    version("new", "ctx.Write(m_Eggs);", "return ctx.Read(m_Eggs);");
    folder.write("new/scripts/4_World/more.c", "void Lay() { NoSuchFunction(); }\n");
    EXPECT_EQ(run(command).status, 1);
    EXPECT_THAT(outline_of(json_of(command)), ElementsAre("error compile-error"));
}

TEST_F(PlayedUpdate, AGameIsRefusedForLogsAndBesideOtherContent) {
    folder.write("log.scenario", "wait 1\n");
    const test::ShellResult result = run("stockade diff log.scenario log.scenario --game game");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("--game and --profile are for two versions of a mod"));
    old_version_with_eggs();
    new_version_that_adds_hens_last();
    EXPECT_THAT(run(command + " --content mod").err, HasSubstr("give it with --with"));
}

}  // namespace
}  // namespace stockade
