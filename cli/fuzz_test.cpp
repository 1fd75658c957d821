#include <csignal>

// The campaign commands, as a user runs them.
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "cli/campaign_console.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Campaigns : public testing::Test {
protected:
    Campaigns() { copy(test::source_path("corpora/mods/palisade"), folder / "my mod"); }

    test::ShellResult run(const std::string& command) const { return test::shell(command, folder.path()); }
    Json json_in(std::string_view file) const { return parse_json(read_file(folder / file), std::string(file)); }

    test::TemporaryFolder folder;
    const std::string fuzz = "stockade fuzz 'my mod' --runs 150 ";
};

TEST_F(Campaigns, StockContentBreaksNothingUnderEitherRuleSet) {
    for (const std::string rules : {"standard", "dayz-1.29"}) {
        const test::ShellResult result = run("stockade fuzz --runs 150 --rules " + rules);
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.out, AllOf(HasSubstr("no findings"), HasSubstr(rules)));
    }
}

TEST_F(Campaigns, FindingsReplayWhereverTheirFolderGoes) {
    EXPECT_EQ(run(fuzz + "--out out").status, 1);
    const std::string name = "/cascade-complete-Palisade-railing";
    EXPECT_THAT(read_file(folder / ("out" + name + ".scenario")), HasSubstr("content \"../my mod\""));
    for (const char* move : {"mkdir a && mv out 'my mod' a && cd a/", "mkdir b && mv a/out b && cd b/"}) {
        const test::ShellResult result =
            run(move + ("out && stockade replay ." + name + ".scenario ." + name + ".stlog"));
        EXPECT_EQ(result.status, 1) << result.err;
        EXPECT_THAT(result.out, AllOf(HasSubstr("cascade-complete at step 7"), HasSubstr("0 of 2 logs passed")));
    }
}

TEST_F(Campaigns, MergedShardsEqualOneRun) {
    run(fuzz + "--out whole; for i in 0 1 2; do " + fuzz + "--shard $i/3 --out $i; done; " + fuzz +
        "--seed 2 --shard 1/3 --out other");
    EXPECT_EQ(run("stockade merge 2 0 1 --out merged").status, 1);
    for (const std::string_view key : {"findings", "runs", "actions", "reach"}) {
        EXPECT_EQ(json_in("merged/summary.json")[key].dump(), json_in("whole/summary.json")[key].dump());
    }
    EXPECT_EQ(run("diff -r -x summary.json whole merged").status, 0);

    for (const auto& [folders, cause] : {std::pair{"0 2", "shard 1/3 is missing"},
                                         {"0 1 2 1", "shard 1/3 is repeated"},
                                         {"0 other 2", "seed is 2 here, and 1 in 0"}}) {
        const test::ShellResult result = run(std::string("stockade merge --out bad ") + folders);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
}

TEST_F(Campaigns, ASignalStopsOneWithItsFindingsWritten) {
    const test::ShellResult result =
        run("stockade fuzz 'my mod' --time 500 --out out 2>progress & until grep -qs ' [1-9] finding' progress; do "
            "sleep 0.1; done; kill -TERM $!; wait $!");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("stopped early"));
    EXPECT_EQ(json_in("out/summary.json")["interrupted"], true);
    EXPECT_FALSE(json_in("out/summary.json")["findings"].empty());
}

TEST(CampaignConsoleDeathTest, ASecondSignalEndsOnlyACampaignThatIsSlowToStop) {
    const auto signal_twice = [](double seconds_apart) {
        CampaignOptions options;
        const cli::CampaignConsole console(options);
        for (const double seconds : {10.0, 10.0 + seconds_apart}) {
            std::raise(SIGTERM);
            options.on_progress({.seconds = seconds});
        }
        std::raise(SIGTERM);
        std::_Exit(*options.stop ? 0 : 1);
    };
    EXPECT_EXIT(signal_twice(1.9), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(signal_twice(2), testing::KilledBySignal(SIGTERM), "");
}

TEST_F(Campaigns, ABaselineLetsOnlyNewFindingsFail) {
    EXPECT_EQ(run(fuzz + "--baseline known.json").status, 2);
    EXPECT_EQ(run(fuzz + "--baseline known.json --update-baseline --out out").status, 0);
    EXPECT_EQ(run("stockade replay out --baseline known.json").status, 0);
    EXPECT_EQ(run("stockade replay out --junit r.xml --sarif r.sarif").status, 1);
    EXPECT_THAT(read_file(folder / "r.xml"), HasSubstr("<failure type=\"no-script-error\""));
    EXPECT_EQ(json_in("r.sarif")["runs"].at(0)["results"].size(), 4);

    const test::ShellResult fixed =
        run("sed -i 's/is_gate = 1;//' 'my mod/config.cpp' && " + fuzz + "--baseline known.json");
    EXPECT_EQ(fixed.status, 0);
    EXPECT_THAT(fixed.out, HasSubstr("the baseline accepts \"no-script-error Palisade door\", which was not found"));
}

TEST_F(Campaigns, ABaselineFromCheckCoversEveryHeirOfAFinding) {
    folder.write("heir.cpp", "class CfgVehicles { class Palisade; class Stockade: Palisade { scope = 2; }; };");
    EXPECT_EQ(run("stockade check 'my mod' heir.cpp --baseline known.json --update-baseline").status, 0);
    EXPECT_THAT(run(fuzz + "heir.cpp --baseline known.json").out, HasSubstr("no new findings, 4 accepted"));
}

TEST_F(Campaigns, AMissInReachFailsOnlyOnRequest) {
    EXPECT_EQ(run("stockade fuzz --runs 1").status, 0);
    const test::ShellResult result = run("stockade fuzz --runs 1 --require-reach");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("[never-reached]"));
}

TEST_F(Campaigns, BadUsageIsRefusedBeforeAnyWork) {
    const std::string before = read_file(folder / "my mod/config.cpp");
    for (const std::string arguments :
         {"--runs 5 --time 5", "--runs 0", "--runs -1", "--shard 2/2", "--time 500 --junit 'my mod/config.cpp'",
          "--time 500 --out 'my mod/config.cpp'", "--time 500 --junit 'my mod'",
          "--time 500 --sarif 'my mod/config.cpp/r'", "--time 500 --update-baseline --baseline 'my mod/config.cpp/b'",
          "--rules dayz"}) {
        const test::ShellResult result = run("stockade fuzz 'my mod' " + arguments);
        EXPECT_EQ(result.status, 2) << arguments;
        EXPECT_THAT(result.err, HasSubstr("fix: ")) << arguments;
    }
    EXPECT_EQ(read_file(folder / "my mod/config.cpp"), before);
}

TEST_F(Campaigns, ShrinkKeepsTheFailureAndRefusesALogWithout) {
    run("sed 's/^build p railing.*/&\\nrestart\\nopen p\\nattach p Material_WoodenPlanks/' 'my "
        "mod/floating-railing.scenario' >'my mod/long.scenario'");
    EXPECT_THAT(run("stockade shrink 'my mod/long.scenario' -o short.scenario").out, HasSubstr("from 10 steps to 7"));
    EXPECT_THAT(run("stockade replay short.scenario").out, HasSubstr("cascade-complete at step 7"));
    EXPECT_EQ(run("stockade shrink short.scenario -o short.scenario").status, 2);
    EXPECT_THAT(run("stockade shrink short.scenario --rules standard -o x").err, HasSubstr("breaks no invariant"));
}

TEST_F(Campaigns, CheckBreaksARealModAndReplayConfirmsIt) {
    const auto config = test::shared_path("data/mods/fortifications/BuildingFortifications/scripts/config.cpp");
    SKIP_WITHOUT(config);
    const test::ShellResult result = run("stockade check --json " + config.string());
    EXPECT_EQ(result.status, 1);
    std::set<std::string> confirmed;
    for (const Json output = parse_json(result.out, "output"); const Json& finding : output["findings"]) {
        if (!finding.contains("scenario")) continue;
        const std::string found = finding["id"].get<std::string>() + " " + finding["type"].get<std::string>();
        if (!confirmed.insert(found).second) continue;
        folder.write("found.scenario", finding["scenario"].get<std::string>());
        EXPECT_THAT(run("stockade replay found.scenario").out, HasSubstr("! " + finding["id"].get<std::string>()));
    }
    EXPECT_THAT(confirmed,
                testing::ElementsAre("cascade-complete BF_DoorBarricade", "cascade-complete BF_WindowBarricade",
                                     "cascade-complete BF_WindowBarricadeMed", "no-script-error BF_DoorBarricade",
                                     "no-script-error BF_WindowBarricade"));
}

}  // namespace
}  // namespace stockade
