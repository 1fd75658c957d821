// `replay --record`, `show` and `diff`, as a user runs them.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "formats/heightmap_image.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

class LogCommands : public testing::Test {
protected:
    LogCommands() {
        for (const char* name : {"cascade-standard.scenario", "defects.cpp"}) {
            copy_file(test::source_path("corpora/scenarios") / name, folder / name);
        }
        folder.write("fence.scenario", "place f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n");
        folder.write("both.scenario",
                     "content defects.cpp\nplace w TallWall\nattach w Material_Nails 9\nbuild w base Hammer\n"
                     "place f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n");
        folder.write("dear.cpp",
                     "class CfgVehicles { class BaseBuildingBase; class Fence: BaseBuildingBase { class Construction {"
                     "class wall { class extra { id = 40; }; class base { build_action_type = 2; }; }; }; }; };");
    }

    test::ShellResult run(const std::string& command) { return test::shell(command, folder.path()); }
    Json json_of(const std::string& command) { return parse_json(run(command + " --json").out, command); }

    TemporaryFolder folder;
};

TEST_F(LogCommands, ShowGivesAScenarioWithTheSameHashFromAFolderThatCanBeMoved) {
    for (const std::string name : {"terrain", "mid-game"}) {
        const std::string log = "'" + test::source_path("corpora/golden/" + name + ".stlog").string() + "'";
        ASSERT_EQ(run("stockade show " + log + " -o shown > printed.scenario").status, 0);
        const Json recorded = json_of("stockade replay " + log);
        EXPECT_EQ(run("stockade diff printed.scenario " + log).status, 0);
        std::filesystem::rename(folder / "shown", folder / name);
        EXPECT_EQ(json_of("stockade replay " + name + "/*.scenario")["hash"], recorded.at("hash"));
    }
}

TEST_F(LogCommands, ShowNeedsNoFilesForStockContentAndWarnsOfOthers) {
    run("stockade replay fence.scenario --record a.stlog; stockade replay both.scenario --record b.stlog");
    const test::ShellResult stock = run("stockade show a.stlog");
    EXPECT_EQ(stock.out + stock.err, "rules standard\n" + read_file(folder / "fence.scenario"));
    EXPECT_THAT(run("stockade show b.stlog > b.scenario").err, HasSubstr("add `-o DIR`"));
    EXPECT_EQ(run("stockade diff b.scenario both.scenario").status, 0) << "it falls back on the log";
    EXPECT_EQ(run("rm b.stlog; stockade replay b.scenario").status, 2) << "it must not replay on other content";
}

TEST_F(LogCommands, NoOutputOverwritesAnInputOrLeavesHalfAFile) {
    for (const char* command :
         {"replay both.scenario --record both.scenario", "replay both.scenario --record defects.cpp",
          "show both.scenario -o .", "diff both.scenario -o ./defects.cpp"}) {
        EXPECT_THAT(run(std::string("stockade ") + command).err, HasSubstr("would overwrite the input")) << command;
    }
    folder.write("old.stlog", "precious");
    folder.write("typo.scenario", "place f Fence\nbiuld f base\n");
    EXPECT_EQ(run("stockade replay typo.scenario --record old.stlog").status, 2);
    EXPECT_EQ(read_file(folder / "old.stlog"), "precious");
    EXPECT_EQ(run("stockade replay fence.scenario --record /dev/full").status, 2);
}

TEST_F(LogCommands, TheStepsBeforeDamageCanBeRecovered) {
    std::string bytes = read_file(test::source_path("corpora/golden/standard.stlog"));
    folder.write("good.stlog", bytes);
    bytes[bytes.size() - 100] ^= 1;
    folder.write("bad.stlog", bytes);
    const std::string error = run("stockade replay --brief bad.stlog").err;
    const std::size_t advice = error.find('`') + 1;
    ASSERT_EQ(run(error.substr(advice, error.rfind('`') - advice)).status, 0) << error;
    const Json diff = json_of("stockade diff good.stlog recovered.stlog");
    EXPECT_GT(diff["step"], 4000);
    EXPECT_THAT(diff.dump(), HasSubstr("the log goes on under A and has ended under B"));
}

TEST_F(LogCommands, NewContentReplacesOnlyItsOwnTypesAndReplayNamesTheStep) {
    run("stockade replay both.scenario --record both.stlog && rm defects.cpp");
    const Json replay = json_of("stockade replay both.stlog --content dear.cpp");
    EXPECT_EQ(replay["structures"]["w"]["built"].dump(), "[\"base\"]");
    EXPECT_EQ(replay["divergence"]["step"], 6);
    EXPECT_THAT(replay["divergence"].dump(), HasSubstr("it was accepted, and is now refused (wrong-tool)"));

    run("stockade replay both.stlog --content dear.cpp --record dear.stlog");
    folder.write("other.cpp", "class CfgVehicles { class Rock {}; };");
    EXPECT_EQ(run("stockade replay dear.stlog --content other.cpp").status, 0) << "the stock Fence must not come back";
}

TEST_F(LogCommands, DiffExplainsInTheRulesTerms) {
    run("stockade replay cascade-standard.scenario --record cascade.stlog;"
        "stockade diff cascade.stlog -o old.changes; stockade diff cascade.stlog --rules dayz-1.29 -o new.changes;"
        "sed 's/ f / g /' fence.scenario > renamed.scenario; sed 's/ 2$/ 1/' fence.scenario > fewer.scenario");
    folder.write("held.scenario", "tile a Wall 0 0 0\ntile b Wall 0 1 0\nhit a 100\n");
    folder.write("tough.lua", "return { Wall = { OCCUPANCY = 32, CONNECTIVITY = 16744448, HEALTH = 150 } }");
    const std::string cascade = "step 7: damage w frame 100\n  w: trim fell under A and stands under B\n";
    for (const auto& [arguments, status, text] : std::vector<std::tuple<std::string, int, std::string>>{
             {"cascade.stlog cascade-standard.scenario", 0, "the same, over 7 steps"},
             {"fence.scenario renamed.scenario", 0, "the same, over 3 steps"},
             {"old.changes cascade.stlog", 0, "the same, over 7 steps"},
             {"cascade.stlog --rules dayz-1.29", 1, cascade},
             {"old.changes new.changes", 1, cascade},
             {"old.changes cascade.stlog --rules dayz-1.29", 1, cascade},
             {"fence.scenario --content dear.cpp", 1, "is accepted under A and is refused (wrong-tool) under B"},
             {"fence.scenario fewer.scenario", 1, "f: slot Material_WoodenLogs holds 2 under A and holds 1 under B"},
             {"held.scenario --content tough.lua", 1,
              "with health 100 under A and is a Wall at 0 0 0 rot=0 with health 150"},
             {"fence.scenario", 2, "nothing to compare it with"},
             {"- --rules standard < /dev/zero", 2, "save it to a file first"},
             {"old.changes --rules standard", 2, "cannot be replayed"}}) {
        const test::ShellResult result = run("stockade diff " + arguments);
        EXPECT_EQ(result.status, status) << arguments;
        EXPECT_THAT(result.out + result.err, HasSubstr(text)) << arguments;
    }
}

TEST_F(LogCommands, ANewHeightmapReplacesThatOfEitherKindOfLog) {
    folder.write("sunk.png", write_heightmap_png({64, 64, std::vector<std::uint16_t>(std::size_t{64} * 64)}));
    const std::string scenario = "'" + test::source_path("corpora/tiles/lookout.scenario").string() + "'";
    run("stockade replay " + scenario + " --record lookout.stlog");
    for (const std::string& log : {scenario, std::string("lookout.stlog")}) {
        EXPECT_THAT(run("stockade diff " + log + " --content sunk.png").out, HasSubstr("step 1: tile back"));
    }
}

TEST_F(LogCommands, AScenarioKeepsASettingThatItTurnedOff) {
    folder.write("cfgGameplay.json", R"({"GeneralData": {"disableBaseDamage": true}})");
    folder.write("off.scenario", "content cfgGameplay.json\nset disableBaseDamage 0\n");
    EXPECT_THAT(run("stockade show off.scenario").out, HasSubstr("set disableBaseDamage 0"));
}

}  // namespace
}  // namespace stockade
