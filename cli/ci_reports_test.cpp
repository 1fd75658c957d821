// That a pipeline's result, and the reports that it uploads, tell the truth.
#include "testing/command_fixture.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using CiPipeline = test::CommandFixture;

TEST_F(CiPipeline, TheActionFailsOnAMistypedRequirement) {
    const std::string action = "CONTENT='My Mod' ARGUMENTS='--rules dayz-1.29' CAMPAIGN_SECONDS=0.1 '" +
                               test::source_path(".github/action/check").string() + "'";
    bring("lints/kit-places-itself", "My Mod");
    EXPECT_EQ(run(action).status, 0);
    EXPECT_THAT(json_in("stockade-results/fuzz.sarif")["runs"][0]["results"], IsEmpty());
    edit("My Mod/config.cpp", R"(required_parts[]={"floor"})", R"(required_parts[]={"flor"})");
    EXPECT_EQ(run(action).status, 1);
    EXPECT_THAT(read_file(folder / "stockade-results/check.sarif"), HasSubstr("unknown-part"));
}

TEST_F(CiPipeline, SarifHasWhatGitHubRequires) {
    bring("reports/stock-part");
    for (const std::string command : {"check", "fuzz --runs 40"}) {
        run("stockade " + command + " mod --sarif out.sarif");
        const Json sarif = json_in("out.sarif")["runs"][0];
        ASSERT_THAT(sarif["results"], Not(IsEmpty()));
        for (const Json& result : sarif["results"]) {
            EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "mod/config.cpp");
            EXPECT_TRUE(result["partialFingerprints"].contains("primaryLocationLineHash"));
        }
        for (const Json& rule : sarif["tool"]["driver"]["rules"]) {
            for (const char* key : {"shortDescription", "fullDescription", "help"}) {
                EXPECT_THAT(rule[key].value("text", ""), AllOf(Not(IsEmpty()), Not(HasSubstr("The check "))));
            }
        }
    }
}

TEST_F(CiPipeline, WhatTheBaselineAcceptsOpensNoAlert) {
    bring("reports/stock-part");
    EXPECT_EQ(run("stockade check mod --baseline b.json --update-baseline --sarif out.sarif").status, 0);
    EXPECT_THAT(json_in("out.sarif")["runs"][0]["results"], IsEmpty());
}

TEST_F(CiPipeline, ReportsAreWrittenWhenTheOnlyConfigIsBroken) {
    bring("reports/only-config-broken");
    const test::ShellResult result = run("stockade check mod --json --junit out.xml --sarif out.sarif");
    EXPECT_EQ(result.status, 2);
    for (const std::string& report : {result.out, read_file(folder / "out.xml"), read_file(folder / "out.sarif")}) {
        EXPECT_THAT(report, HasSubstr("unreadable-file"));
    }
}

TEST_F(CiPipeline, ABaselineAcceptsOneUnreadableFileAndNoOther) {
    bring("lints/kit-places-itself");
    folder.write("mod/truck/config.cpp", "class Truck {");
    EXPECT_EQ(run("stockade check mod").status, 2);
    EXPECT_EQ(run("stockade check mod --baseline b.json --update-baseline").status, 0);
    EXPECT_EQ(run("stockade check mod --baseline b.json").status, 0);
    folder.write("mod/boat/config.cpp", "class Boat {");
    EXPECT_EQ(run("stockade check mod --baseline b.json").status, 2);
}

TEST_F(CiPipeline, ASlipOfSyntaxIsAFinding) {
    bring("reports/missing-semicolon");
    EXPECT_THAT(outline_of(json_of("stockade check mod")), ElementsAre("warning syntax-slip"));
    EXPECT_EQ(run("stockade check mod").status, 0);
    EXPECT_EQ(run("stockade check mod --fail-on warning").status, 1);
}

TEST_F(CiPipeline, ScenariosReplayWhateverTheNamesHold) {
    bring("reports/control-character");
    ASSERT_EQ(run("stockade fuzz mod --runs 60 --out out").status, 1);
    const test::ShellResult result = run("stockade replay out/*.scenario");
    EXPECT_EQ(result.status, 1) << result.err;
}

TEST_F(CiPipeline, AMergeOfShardsThatStoppedEarlyIsInconclusive) {
    bring("lints/kit-places-itself");
    run("for i in 0 1; do stockade fuzz mod --runs 8 --shard $i/2 --out $i; done");
    EXPECT_EQ(run("stockade merge 0 1 --out whole").status, 0);
    edit("1/summary.json", R"("interrupted": false)", R"("interrupted": true)");
    EXPECT_EQ(run("stockade merge 0 1 --out part --junit out.xml").status, 3);
    EXPECT_THAT(read_file(folder / "out.xml"), AllOf(HasSubstr(R"(errors="1")"), HasSubstr("inconclusive")));
}

TEST_F(CiPipeline, ASlurmTaskThatIsRunAgainPlaysTheSameShard) {
    const auto task = [&](const std::string& array) {
        run("env " + array + " bash '" + test::source_path("fuzz/campaign.sbatch").string() + "' out --runs 8");
        return json_in("out/shard-1/summary.json")["shard"];
    };
    const Json first = task("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_COUNT=4");
    remove_all(folder / "out/shard-1");
    EXPECT_EQ(task("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=1"), first);
    EXPECT_THAT(first.dump(), HasSubstr("1"));
}

TEST_F(CiPipeline, PipesAreReadWhenNamedAndPassedOverWhenFound) {
    bring("lints/kit-places-itself");
    const test::ShellResult piped = run("cat mod/config.cpp | stockade check /dev/stdin");
    EXPECT_THAT(piped.out, HasSubstr("checked 1 structure")) << piped.err;
    EXPECT_EQ(run("mkdir mod/a && mkfifo mod/a/config.cpp mod/a/b.c mod/a/c.lua mod/a/d.scenario && timeout 60 "
                  "stockade check mod")
                  .status,
              0);
    EXPECT_EQ(run("timeout 60 stockade replay mod/a").status, 2);
}

}  // namespace
}  // namespace stockade
