// What a modder asks before a release: what an update does to saved bases, and what things cost.
#include "testing/command_fixture.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class ModUpdate : public test::CommandFixture {
protected:
    ModUpdate() {
        bring("mods/palisade", "old");
        bring("mods/palisade", "new");
    }
    void add_part(const std::string& keys) {
        folder.write("new/more/config.cpp",
                     "class CfgVehicles { class BaseBuildingBase; class Palisade: BaseBuildingBase { class "
                     "Construction { class more { class brace { build_action_type = 2; required_parts[] = {base}; " +
                         keys + " }; }; }; }; };");
    }
};

TEST_F(ModUpdate, SwappedIdsChangeSavedBases) {
    bring("lints/ids-swapped");
    EXPECT_EQ(run("stockade diff mod/v1 mod/v2").status, 1);
    const Json output = json_of("stockade diff mod/v1 mod/v2");
    ASSERT_THAT(outline_of(output), ElementsAre("error saved-bases-change"));
    EXPECT_THAT(output["findings"][0].value("message", ""), HasSubstr(R"("post" (id 2) as "rail")"));
    folder.write("example.scenario", output["findings"][0].value("scenario", "no scenario"));
    EXPECT_EQ(run("stockade replay example.scenario").status, 0);
}

TEST_F(ModUpdate, ABaselineCanAcceptAChangeThatIsStillNotCalledSafe) {
    bring("verdicts/diff-save-format");
    const std::string baseline = " --baseline known.json";
    EXPECT_EQ(run("stockade diff mod/v1 mod/v2 --update-baseline" + baseline).status, 0);
    EXPECT_EQ(json_of("stockade diff mod/v1 mod/v2" + baseline)["accepted"][0]["id"], "save-format-changed");
    EXPECT_THAT(run("stockade diff mod/v1 mod/v2" + baseline).out, testing::Not(HasSubstr("every saved base")));
    EXPECT_EQ(json_of("stockade diff mod/v2 mod/v2" + baseline)["stale"][0]["id"], "save-format-changed");
    folder.write("log.scenario", "wait 1\n");
    EXPECT_EQ(run("stockade diff log.scenario log.scenario" + baseline).status, 2);
}

TEST_F(ModUpdate, AChangeToWhatScriptsSaveIsNeverCalledSafe) {
    for (const std::string name : {"diff-save-format", "update-shifts-save"}) {
        bring("verdicts/" + name, name);
        const std::string command = "stockade diff " + name + "/v1 " + name + "/v2";
        const test::ShellResult result = run(command);
        EXPECT_EQ(result.status, 3);
        EXPECT_THAT(result.out, testing::Not(HasSubstr("every saved base loads")));
        EXPECT_FALSE(finding_in(json_of(command), "save-format-changed").empty());
        EXPECT_EQ(run("stockade diff " + name + "/v2 " + name + "/v2").status, 0);
    }
}

TEST_F(ModUpdate, AConfigThatComesWithoutItsScriptsIsNotCalledSafe) {
    bring("verdicts/update-shifts-save");
    const std::string command = "stockade diff mod/v1/config.cpp mod/v2/config.cpp";
    EXPECT_EQ(run(command).status, 3);
    EXPECT_FALSE(finding_in(json_of(command), "saving-scripts-unread").empty());
}

TEST_F(ModUpdate, APartUnderAFreeIdIsSafe) {
    add_part("id = 40;");
    const test::ShellResult result = run("stockade diff old new");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, AllOf(HasSubstr("Palisade/brace"), HasSubstr("every saved base loads")));
}

TEST_F(ModUpdate, APartUnderATakenIdAppearsInSavedBases) {
    add_part("id = 3;");
    EXPECT_THAT(outline_of(json_of("stockade diff old new")), testing::Contains("error saved-bases-change"));
}

TEST_F(ModUpdate, ANewRequirementLeavesSavedPartsFloating) {
    edit("new/config.cpp", R"({"walkway"})", R"({"walkway", "door"})");
    const test::ShellResult result = run("stockade diff old new");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr("floating"), HasSubstr("[saved-bases-change]")));
}

TEST_F(ModUpdate, HitPointsAreListedAndHarmless) {
    edit("new/config.cpp", "800", "900");
    const test::ShellResult result = run("stockade diff old new");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("was 800 hit points, and is now 900"));
}

using Prices = test::CommandFixture;

TEST_F(Prices, OfTheFenceCountAllThatAPartNeeds) {
    const Json fence = json_of("stockade catalog")["structures"]["Fence"];
    const Json& wooden_wall = fence["parts"][2];
    ASSERT_EQ(wooden_wall["name"], "wall_wood_down");
    EXPECT_EQ(wooden_wall["total_materials"].dump(), R"({"Nail":18,"WoodenLog":2,"WoodenPlank":9})");
    EXPECT_NE(fence["cheapest_build"]["parts"], fence["dearest_build"]["parts"]);
}

TEST_F(Prices, OfARaidTakeTheCheaperOfAZoneAndACascade) {
    bring("mods/palisade");
    const auto railing = [&] {
        return json_of("stockade catalog mod")["structures"]["Palisade"]["parts"][3]["least_damage"].dump();
    };
    EXPECT_EQ(railing(), R"({"hit_points":200.0,"zones":["railing"]})");
    edit("mod/config.cpp", "200", "5000");
    EXPECT_EQ(railing(), R"({"hit_points":400.0,"zones":["walkway"]})");
}

TEST_F(Prices, ComeWithTheServerSettings) {
    folder.write("cfgGameplay.json", R"({"GeneralData": {"disableBaseDamage": true}})");
    bring("mods/palisade");
    EXPECT_THAT(run("stockade catalog mod cfgGameplay.json").out,
                AllOf(HasSubstr("disableBaseDamage = true"), HasSubstr("posts: 6 WoodenPlank; no raid")));
}

}  // namespace
}  // namespace stockade
