#include "report/report.hpp"

#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "report/baseline.hpp"
#include "report/campaign_folder.hpp"
#include "report/reach_report.hpp"
#include "report/shards.hpp"
#include "testing/files.hpp"
#include "testing/flat_earth.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Target flat_earth() { return core_target({factory_of<test::FlatEarth>("no-overlap")}); }

void write_campaign(const CampaignResult& result, const std::filesystem::path& folder) {
    Outputs outputs;
    CampaignFolder(folder, {}, outputs).finish(result);
    EXPECT_FALSE(outputs.has_failed());
}

CampaignResult campaign_on_walls(const CampaignOptions& options) {
    const LogHeader header = test::log_from("").header;
    return run_campaign(header, flat_earth(),
                        PlayedTypes::named(*header.setup.content, {}, std::array<std::string, 1>{"Wall"}), options);
}

TEST(Baseline, CanAcceptEachGap) {
    const auto all = [](const Finding& /*entry*/) { return true; };
    for (const Rule& each : built_in_rules()) {
        if (each.kind != Rule::Kind::gap) continue;
        const Report found{"check", {gap(each.id, Subject::part("Hut", "roof"), "something", "do something")}};
        const auto leaves_a_gap = [&](const std::string& text) {
            Report report = found;
            Baseline::parse(text, "known.json").apply(report, all);
            return report.has_gaps();
        };
        Baseline updated;
        EXPECT_TRUE(leaves_a_gap(updated.text())) << each.id;
        updated.update(found, all);
        EXPECT_EQ(leaves_a_gap(updated.text()), each.id == "campaign-stopped") << each.id;
        const Json entry = {{"id", each.id}, {"type", "Hut"}, {"part", "roof"}};
        EXPECT_FALSE(leaves_a_gap(R"({"version": 1, "accepted": [)" + entry.dump() + "]}")) << each.id;
    }
}

TEST(ReachTable, TellsNeverReachedFromCannotHappen) {
    EXPECT_EQ(reach_table({{"action", "fold", 0, true}, {"action", "tile", 0, false}}),
              "action   fold                                    0  never reached\n"
              "action   tile                                    0  cannot happen with this content\n");
}

TEST(Campaign, AFindingOnGeneratedContentAndTerrainReplaysFromItsFolder) {
    CampaignOptions options{.runs = 40};
    EXPECT_THAT(campaign_on_walls(options).findings, IsEmpty());
    options.target_of_generated_content = flat_earth();
    const CampaignResult result = campaign_on_walls(options);
    ASSERT_EQ(result.findings.size(), 1);
    EXPECT_THAT(result.findings[0].finding.text(), HasSubstr("its content is generated"));

    const test::TemporaryFolder folder;
    write_campaign(result, folder.path() / "shard");
    write_campaign(merge_shards(std::array{folder.path() / "shard"}), folder.path());
    std::filesystem::remove(folder.path() / "no-overlap.stlog");
    const Log log = read_all(*open_log(folder.path() / "no-overlap.scenario"));
    Checker checker(log.header.setup, {factory_of<test::FlatEarth>("no-overlap")});
    for (const Step& step : log.steps) checker.apply(step.action);
    EXPECT_EQ(log.steps.size(), 1);
    EXPECT_EQ(checker.violations().size(), 1);
}

TEST(Shards, ComeFromTheFlagOrFromASlurmArray) {
    EXPECT_EQ(parse_shard("3/4").index, 3);
    for (const std::string_view wrong : {"4/4", "1", "-1/2", "0/0", "a/b"})
        EXPECT_THROW(parse_shard(wrong), InputError) << wrong;

    std::map<std::string, const char*> variables;
    const auto from_slurm = [&] { return slurm_shard([&](const char* name) { return variables[name]; }); };
    EXPECT_FALSE(from_slurm());
    variables = {{"SLURM_ARRAY_TASK_ID", "7"}, {"SLURM_ARRAY_TASK_MIN", "5"}, {"SLURM_ARRAY_TASK_COUNT", "3"}};
    EXPECT_EQ(from_slurm()->index, 2);
    variables["SLURM_ARRAY_TASK_STEP"] = "2";
    EXPECT_EQ(from_slurm()->index, 1);
    variables["SLURM_ARRAY_TASK_ID"] = "40";
    EXPECT_THAT(test::error_of(from_slurm), HasSubstr("--shard"));
}

TEST(Baseline, AcceptsKnownFindingsAndKeepsWhatItCannotJudge) {
    Baseline baseline =
        Baseline::parse(R"({"version": 1, "accepted": [{"id": "old", "type": "T", "part": "p", "reason": "by design"},
                                            {"id": "fixed"}, {"id": "a-lint"}]})",
                        "baseline.json");
    const auto all_but_lints = [](const Finding& entry) { return entry.id() != "a-lint"; };
    const Report found{"fuzz",
                       {{.rule = intern_rule("old"), .subject = Subject::part("T", "p")},
                        {.rule = intern_rule("old"), .subject = Subject::part("T", "q")}}};
    Report report = found;
    baseline.apply(report, all_but_lints);
    EXPECT_EQ(tally_text(report), "1 error, 1 accepted by the baseline");
    EXPECT_THAT(report.stale, ElementsAre(testing::Property(&Finding::id, "fixed")));

    baseline.update(found, all_but_lints);
    EXPECT_THAT(baseline.text(), AllOf(HasSubstr("by design"), HasSubstr("a-lint"), Not(HasSubstr("fixed"))));
    report = found;
    Baseline::parse(baseline.text(), "").apply(report, all_but_lints);
    EXPECT_FALSE(report.fails());
    EXPECT_THAT(report.stale, IsEmpty());
    EXPECT_THAT(test::error_of([] { Baseline::parse(R"({"version": 2, "accepted": []})", "b.json"); }),
                HasSubstr("version 2"));
}

TEST(Reports, KeepUsersTextAsText) {
    const Report report{"check",
                        {{.rule = intern_rule("x"),
                          .subject = Subject::part("<T&\">", ""),
                          .where = {"my mod/#1.cpp", 4},
                          .message = "[a](b) {0} \x1B\xFF]]>"}}};
    EXPECT_THAT(junit_xml(report), AllOf(HasSubstr(R"(name="x &lt;T&amp;&quot;>")"), HasSubstr(R"(\x1b\xff]]&gt;)"),
                                         HasSubstr(R"(failures="1")")));
    EXPECT_THAT(sarif(report, "1").dump(),
                AllOf(HasSubstr(R"(\\[a\\](b) {{0}})"), HasSubstr(R"("uri":"my%20mod/%231.cpp")")));
    EXPECT_THAT(findings_text(report, false), AllOf(HasSubstr("my mod/#1.cpp:4: error: "), Not(HasSubstr("\x1B"))));
}

}  // namespace
}  // namespace stockade
