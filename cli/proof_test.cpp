// What `check` says that it proved.
#include <algorithm>
#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

class Proving : public testing::Test {
protected:
    test::ShellResult run(const std::string& arguments) const {
        return test::shell("stockade " + arguments, folder.path());
    }
    Json check(const std::string& arguments) const {
        return parse_json(run("check --json " + arguments).out, "output");
    }

    /// A type of a base and these parts, each with a zone.
    void write_hut(const std::map<std::string, std::string>& parts, const std::string& base_keys = "") {
        std::string zones;
        std::string classes = "class base { id = 1; is_base = 1; build_action_type = 2;" + base_keys + "};\n";
        int id = 1;
        for (const auto& [name, keys] : parts) {
            zones += "class " + name + " { class Health { hitpoints = 9; }; componentNames[] = {" + name + "}; };";
            classes +=
                "class " + name + " { id = " + std::to_string(++id) + "; build_action_type = 2; " + keys + " };\n";
        }
        folder.write("mod/config.cpp",
                     "class CfgVehicles { class Hut: BaseBuildingBase {\n"
                     "class DamageSystem { class DamageZones {" +
                         zones +
                         "}; };\n"
                         "class Construction { class hut {\n" +
                         classes + "}; }; }; };");
    }

    static std::map<std::string, std::string> results_in(const Json& output) {
        std::map<std::string, std::string> results;
        for (const Json& proof : output["proofs"]) {
            results[proof["invariant"]] = proof["result"].get<std::string>() + proof.value("why", "");
        }
        return results;
    }

    static Json finding_in(const Json& output, const std::string& id) {
        for (const Json& finding : output["findings"]) {
            if (finding["id"] == id) return finding;
        }
        return Json::object();
    }

    TemporaryFolder folder;
};

TEST_F(Proving, StockContentHoldsUnderBothRuleSets) {
    for (const std::string rules : {"standard", "dayz-1.29"}) {
        const test::ShellResult result = run("check --require-proof --rules " + rules);
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.out, HasSubstr("proved 8 invariants for 4 structures,"));
    }
}

TEST_F(Proving, FindsWhatRandomPlayMissedInNoMoreStepsThanAKnownWay) {
    for (const auto& [name, invariant] :
         std::map<std::string, std::string>{{"armoured-roof", "cascade-complete"},
                                            {"six-walls", "cascade-complete"},
                                            {"forgotten-requirement", "cascade-complete"},
                                            {"shorter-way", "no-conflict"}}) {
        const std::filesystem::path mod = test::source_path("corpora/proofs") / name;
        const Json output = check("'" + mod.string() + "'");
        EXPECT_EQ(results_in(output)[invariant], "broken") << name;
        const Json finding = finding_in(output, invariant);
        EXPECT_TRUE(finding.value("shortest", false)) << name;
        const std::string scenario = finding.value("scenario", "");
        EXPECT_LE(action_lines(scenario).size(), action_lines(read_file(mod / "break.scenario")).size()) << name;
        folder.write("way.scenario", scenario);
        EXPECT_THAT(run("replay way.scenario").out, HasSubstr("! " + invariant + " at step")) << name;
    }
}

TEST_F(Proving, ACampaignFindsThemTooAndDoesNotCallItsWaysShortest) {
    for (const std::string name : {"armoured-roof", "six-walls", "forgotten-requirement"}) {
        const std::string mod = (test::source_path("corpora/proofs") / name).string();
        const Json output = parse_json(run("fuzz --json --runs 300 '" + mod + "'").out, "output");
        const Json finding = finding_in(output, "cascade-complete");
        EXPECT_THAT(finding.value("message", ""), testing::EndsWith("stops after one level")) << name;
        EXPECT_FALSE(finding.contains("shortest"));
    }
}

TEST_F(Proving, AnOverrideLeavesOpenWhatItCouldChange) {
    write_hut({{"wall", "required_parts[] = {base};"}});
    EXPECT_EQ(run("check mod --require-proof").status, 0);
    folder.write("mod/s.c", "modded class Construction { override void DestroyConnectedParts(string name) {} }");
    auto results = results_in(check("mod"));
    EXPECT_EQ(results["cascade-complete"],
              "openthe core does not follow the override of DestroyConnectedParts at mod/s.c:1");
    EXPECT_EQ(results["no-conflict"], "holds");
    EXPECT_THAT(
        run("check mod").out,
        testing::ContainsRegex("proved 5 invariants for 1 structure.*\nnot checked: a proof of cascade-complete"));
    EXPECT_EQ(run("check mod").status, 0);
    EXPECT_EQ(run("check mod --require-proof").status, 3);
}

TEST_F(Proving, AScriptThatKeepsItsOwnRecordOfPartsLeavesProofsOpen) {
    write_hut({{"wall", "required_parts[] = {base};"}});
    const std::string hut = "class Hut extends BaseBuildingBase { ";
    const std::string building =
        "modded class Construction { override void BuildPartServer(Man by, string part, int id) { ";
    const std::string hands_on = "super.BuildPartServer(by, part, id); ";
    const std::string wrecks = R"(void DebugWreck() { GetConstruction().DestroyPartServer(null, "base", 0); } )";
    const std::vector<std::pair<std::string, int>> statuses = {
        {hut + "override void OnStoreSave(ParamsWriteContext to) { super.OnStoreSave(to); } }", 0},
        {hut + "override void OnStoreSave(ParamsWriteContext to) {} }", 3},
        {hut + "override void OnPartBuiltServer(Man by, string part, int id) {} }", 3},
        {hut +
             "void OnPartBuiltServer(string part) { if (part == m_Skipped) return; super.OnPartBuiltServer(part); } }",
         3},
        {hut + "void OnPartBuiltServer(string part) { super.OnPartBuiltServer(m_Other); } }", 3},
        {hut + "bool OnStoreLoad(Serializer from) { if (!super.OnStoreLoad(from)) return false; return true; } }", 0},
        {hut + "bool OnStoreLoad(Serializer from) { return m_Fresh || super.OnStoreLoad(from); } }", 3},
        {hut + "void OnPartDestroyedServer(int id, bool fell = false) { super.OnPartDestroyedServer(id); } }", 0},
        {hut + "override void AfterStoreLoad() {} }", 3},
        {building + hands_on + "} }", 0},
        {building + R"(super.BuildPartServer(by, "wall", id); } })", 3},
        {building + "} }", 3},
        {building + hands_on + R"(super.BuildPartServer(by, "wall", id); } })", 3},
        {hut + wrecks + "override void OnDebugSpawn() { DebugWreck(); } }", 0},
        {hut + wrecks + "override void EEInit() { DebugWreck(); } }", 3},
        {hut + wrecks + "void DebugRun() { DebugWreck(); } override void EEInit() { DebugRun(); } }", 3},
        {hut + "void EEInit() { m_Construction.DebugWreck(); } } modded class Construction { " + wrecks + "}", 3},
    };
    for (const auto& [script, status] : statuses) {
        folder.write("mod/s.c", script);
        EXPECT_EQ(run("check mod --require-proof").status, status) << script;
    }
}

TEST_F(Proving, NothingHoldsForATypeOfWhichNothingCanBeBuilt) {
    write_hut({{"wall", "required_parts[] = {base};"}}, "required_parts[] = {wall};");
    const auto results = results_in(check("mod"));
    EXPECT_EQ(results.size(), 8U);
    EXPECT_THAT(results, testing::Each(testing::Pair(testing::_, "openno part can be built")));
}

TEST_F(Proving, AChainOfConflictsMakesAPartUnbuildable) {
    write_hut({{"a", "required_parts[] = {base}; conflicted_parts[] = {b};"},
               {"b", "required_parts[] = {base}; conflicted_parts[] = {c};"},
               {"c", "required_parts[] = {base}; conflicted_parts[] = {a};"},
               {"roof", "required_parts[] = {base, a, b, c};"},
               {"vane", "required_parts[] = {base, a, b, c, roof};"}});
    const Json finding = finding_in(check("mod"), "unbuildable-part");
    EXPECT_EQ(finding.value("part", ""), "roof");
    EXPECT_THAT(finding.value("message", ""), testing::ContainsRegex(R"("a", "b" and "c".*blocks "vane" too)"));
    EXPECT_THAT(run("fuzz mod --runs 4 --reach").out, testing::ContainsRegex("Hut/roof +0  cannot happen"));
}

TEST_F(Proving, APartThatOnlyAFloatingOneMakesBuildableIsNotCalledUnbuildable) {
    write_hut({{"wood", "required_parts[] = {base}; conflicted_parts[] = {metal};"},
               {"metal", "required_parts[] = {base}; conflicted_parts[] = {wood};"},
               {"beam", "required_parts[] = {base, wood};"},
               {"roof", "required_parts[] = {base, beam};"},
               {"vane", "required_parts[] = {base, roof, metal};"}});
    EXPECT_TRUE(finding_in(check("mod --rules dayz-1.29"), "unbuildable-part").empty());
    EXPECT_EQ(finding_in(check("mod --rules standard"), "unbuildable-part").value("part", ""), "vane");
}

TEST_F(Proving, EveryTypeOfTheRealModsIsDecided) {
    const std::filesystem::path mods = test::shared_path("data/mods");
    SKIP_WITHOUT(mods);
    for (const char* name : {"fortifications", "markets", "reduce-stones", "koth", "x18", "epoch"}) {
        for (const std::string rules : {"standard", "dayz-1.29"}) {
            const Json output = check("--rules " + rules + " '" + (mods / name).string() + "'");
            EXPECT_FALSE(output["proofs"].empty()) << name;
            EXPECT_THAT(compact_json(output), testing::Not(HasSubstr("limit on effort"))) << name;
        }
    }
}

}  // namespace
}  // namespace stockade
