#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

// A chain of three parts, which the game's one-level cascade leaves hanging, in two colours.
constexpr std::string_view chain_config = R"(#define PART(ID) id = ID; build_action_type = 2; collision_data[] = {a, b};
#define ZONE(NAME) class NAME { class Health { hitpoints = 9; }; componentNames[] = {NAME}; };
class CfgVehicles {
    class Mast: BaseBuildingBase {
        class DamageSystem { class DamageZones { ZONE(base) ZONE(low) ZONE(middle) ZONE(top) }; };
        class Construction { class mast {
            class base { PART(1) is_base = 1; };
            class low { PART(2) required_parts[] = {base}; conflicted_parts[] = {"<gone>"}; };
            class middle { PART(3) required_parts[] = {low}; };
            class top { PART(4) required_parts[] = {middle}; };
        }; };
    };
    class RedMast: Mast {};
};)";

/// "severity id type" of each finding that is no note.
std::set<std::string> findings_in(const test::ShellResult& result) {
    std::set<std::string> found;
    for (const Json output = parse_json(result.out, "output"); const Json& finding : output["findings"]) {
        const auto text = [&](const char* key) { return finding.value(key, ""); };
        if (text("severity") != "note") found.insert(text("severity") + " " + text("id") + " " + text("type"));
    }
    return found;
}

class CheckedMod : public ::testing::Test {
protected:
    CheckedMod() { folder.write("mod/mast/config.cpp", chain_config); }
    test::ShellResult run(const std::string& arguments) const {
        return test::shell("stockade " + arguments, folder.path());
    }

    TemporaryFolder folder;
};

TEST_F(CheckedMod, PrintsErrorsFirstEachOnceAndSaysWhatWasLeftOut) {
    const test::ShellResult result = run("check mod");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, ::testing::ContainsRegex(
                                "^mod/mast/config.cpp:10: error: Mast: .*\\(also in RedMast\\) \\[cascade-complete\\]"
                                ".*config.cpp:8: warning: Mast: .*\\[unknown-conflict\\]"));
    EXPECT_THAT(result.out, HasSubstr("\n1 error, 1 warning: checked 2 structures under dayz-1.29\nproved 7 invariants "
                                      "for 2 structures, and played "));
    EXPECT_THAT(result.out, HasSubstr("the scripts of every type (none at hand)"));
    EXPECT_THAT(result.out, Not(HasSubstr("\x1B")));
}

TEST_F(CheckedMod, AnOverrideThatIsNotRunLeavesTheErrorUndecided) {
    folder.write("mod/s.c", "modded class Construction { override void DestroyConnectedParts(string name) {} }");
    const test::ShellResult result = run("check mod --json");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr("override-not-run"));
    EXPECT_THAT(findings_in(result), ::testing::Contains("warning cascade-complete Mast"));
    EXPECT_THAT(result.out, HasSubstr("the override of DestroyConnectedParts at mod/s.c:1"));
    EXPECT_EQ(run("check mod --fail-on warning").status, 1);
}

TEST_F(CheckedMod, AnUnreadableFileIsReportedAndTheRestIsChecked) {
    folder.write("mod/other/config.cpp", "class Open {");
    const test::ShellResult result = run("check mod --json");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("mod/other/config.cpp:1:1: error: class Open is never closed"));
    EXPECT_THAT(findings_in(result),
                ElementsAre("error cascade-complete Mast", "error unreadable-file ", "warning unknown-conflict Mast"));
    EXPECT_EQ(run("check mod/other").status, 2);
}

TEST_F(CheckedMod, NothingToCheckIsNotClean) {
    folder.write("empty/readme.txt", "");
    folder.write("hats/config.cpp", "class CfgVehicles { class Hat {}; };");
    for (const std::string path : {"empty", "hats"}) {
        const test::ShellResult result = run("check " + path);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr("nothing to check"));
    }
}

TEST_F(CheckedMod, ABaselineCoversLintsToo) {
    ASSERT_EQ(run("check mod --baseline b.json --update-baseline").status, 0);
    const test::ShellResult result = run("check mod --baseline b.json --fail-on warning");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, ::testing::StartsWith("no new findings, 2 accepted by the baseline"));
}

TEST_F(CheckedMod, TheCatalogShowsOnlyTheModsTypes) {
    const Json structures = parse_json(run("catalog mod --json").out, "output")["structures"];
    EXPECT_EQ(structures.size(), 2U);
    const Json top = structures["RedMast"]["parts"].at(3);
    EXPECT_EQ(top["id"], 4);
    EXPECT_EQ(top["required"].dump(), R"(["middle"])");
    EXPECT_THAT(run("catalog").out, HasSubstr(R"(6 wall_base_down "Lower Frame")"));
}

TEST(Check, StockContentIsCleanUnderBothRuleSets) {
    for (const std::string rules : {"standard", "dayz-1.29"}) {
        const test::ShellResult result = test::shell("stockade check --rules " + rules);
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.out, ::testing::StartsWith("no findings: checked 4 structures and 3 tiles"));
    }
}

TEST(Check, FindsWhatIsWrongWithRealMods) {
    const std::filesystem::path mods = test::shared_path("data/mods");
    SKIP_WITHOUT(mods);
    const auto check = [&](const std::string& name) {
        return findings_in(test::shell("stockade check --json " + name, mods));
    };
    EXPECT_THAT(
        check("fortifications"),
        IsSupersetOf({"error cascade-complete BF_DoorBarricade", "error cascade-complete BF_WindowBarricade",
                      "error cascade-complete BF_WindowBarricadeMed", "error no-script-error BF_DoorBarricade",
                      "error no-script-error BF_WindowBarricade", "warning missing-memory-point BF_DoorBarricade"}));
    EXPECT_THAT(check("markets"),
                ElementsAre("warning missing-selection PM_TraderTable", "warning zone-mismatch PM_TraderTable"));
    EXPECT_THAT(check("koth"), ElementsAre("error unbuildable-part KOTH_Flag"));
    EXPECT_THAT(check("reduce-stones"), ElementsAre());
    EXPECT_THAT(check("epoch"), IsSupersetOf({"error id-out-of-range plywindow", "error id-out-of-range test_Wall"}));
}

}  // namespace
}  // namespace stockade
