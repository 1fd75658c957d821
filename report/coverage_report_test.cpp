#include "report/coverage_report.hpp"

#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

Coverage half_covered() {
    return {.files = {{"coop.c",
                       {.methods = {{{2, "Coop.Lay"}, true}, {{7, "Coop.Lay"}, false}},
                        .lines = {{3, true}, {4, false}, {8, false}}}}},
            .client_files = {{"menu.c", {.methods = {{{1, "Menu.Show"}, false}}}}},
            .actions = {{"ActionKick", {false, {0, "ActionKick.ActionCondition", "coop.c", 12}}},
                        {"ActionKnock", {.has_run = true}},
                        {"ActionPeck", {}}},
            .kits = {{"CoopKit", {false, {1, "CoopKit.CanBePlaced", "coop.c", 20}}}}};
}

TEST(CoverageReport, TextHasTheFiguresAndWhatRefused) {
    EXPECT_EQ(coverage_text(half_covered(), false),
              "coverage: 1 of 2 methods (50%), 1 of 3 lines and 1 of 3 actions; 0 of 1 method that only a client has\n"
              "never placed: CoopKit, which CoopKit.CanBePlaced refused (coop.c:20)\n"
              "never run: ActionKick, which ActionKick.ActionCondition refused (coop.c:12)\n"
              "never run: ActionPeck, which nothing in play offered\n");
    EXPECT_EQ(coverage_text({}, true), "");
}

TEST(CoverageReport, ALongListIsFoldedUnlessAllIsAskedFor) {
    Coverage coverage = half_covered();
    for (const char* name : {"ActionLift", "ActionMend"}) coverage.actions[name] = coverage.actions["ActionKick"];
    EXPECT_THAT(coverage_text(coverage, false), HasSubstr("never run: 2 more"));
    EXPECT_THAT(coverage_text(coverage, false), Not(HasSubstr("ActionMend")));
    EXPECT_THAT(coverage_text(coverage, true), HasSubstr("ActionMend"));
}

TEST(CoverageReport, JsonListsWhatNeverRan) {
    Json json;
    add_coverage(json, half_covered());
    EXPECT_EQ(json["coverage"], Json::parse(R"({
        "methods": {"run": 1, "total": 2}, "lines": {"run": 1, "total": 3},
        "never_run": [{"function": "Coop.Lay", "file": "coop.c", "line": 7}],
        "actions": {"run": 1, "total": 3},
        "actions_never_run": [
            {"action": "ActionKick", "function": "ActionKick.ActionCondition", "file": "coop.c", "line": 12},
            {"action": "ActionPeck"}],
        "kits_never_placed": [{"kit": "CoopKit", "function": "CoopKit.CanBePlaced", "file": "coop.c", "line": 20}]})"));
    EXPECT_EQ(json["client_coverage"]["never_run"][0]["function"], "Menu.Show");
}

TEST(CoverageReport, LcovGivesEachOverloadANameOfItsOwn) {
    EXPECT_EQ(lcov_text(half_covered()),
              "TN:\nSF:coop.c\nFN:2,Coop.Lay\nFNDA:1,Coop.Lay\nFN:7,Coop.Lay@7\nFNDA:0,Coop.Lay@7\nFNF:2\nFNH:1\n"
              "DA:3,1\nDA:4,0\nDA:8,0\nLF:3\nLH:1\nend_of_record\n");
}

TEST(CoverageReport, WhatIsStoredComesBackAndAddsUp) {
    Coverage merged = stored_coverage(stored_json(half_covered())).value();
    EXPECT_EQ(coverage_text(merged, true), coverage_text(half_covered(), true));
    EXPECT_FALSE(stored_coverage(Json::parse(R"({"files": [[1]]})")));

    Coverage other = half_covered();
    other.files["coop.c"].lines = {{3, false}, {4, true}, {8, false}};
    other.actions["ActionKick"].refusal = {2, "ActionKick.ActionConditionContinue", "coop.c", 5};
    other.kits["CoopKit"].has_run = true;
    merged.add(other);
    EXPECT_EQ(line_tally(merged.files).run, 2U);
    EXPECT_EQ(merged.actions["ActionKick"].refusal.line, 5) << "it came nearer to being allowed";
    EXPECT_TRUE(merged.kits["CoopKit"].has_run);
}

}  // namespace
}  // namespace stockade
