#include "check/proofs.hpp"

#include <gmock/gmock.h>

#include "check/stages.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

TEST(Proofs, ACampaignThatBreaksWhatWasProvedBlamesStockade) {
    const WorldSetup setup = test::log_from("content defects.cpp").header.setup;
    const auto cross_checked = [&](Finding finding) {
        finding.fix = "mend the mod";
        finding.first_run.emplace();
        qualify_finding(finding, {}, setup);
        return finding;
    };
    const Finding impossible =
        cross_checked({.rule = intern_rule("no-conflict"), .subject = Subject::part("Fence", "wall_wood_down")});
    EXPECT_THAT(impossible.text(), testing::HasSubstr("the fault is Stockade's"));
    EXPECT_EQ(impossible.advice(), fix_the_core);
    EXPECT_EQ(
        cross_checked({.rule = intern_rule("no-script-error"), .subject = Subject::part("Hatch", "hinges")}).advice(),
        "mend the mod");
    EXPECT_EQ(cross_checked({.rule = intern_rule("a-hosts-own"), .subject = Subject::part("Fence", "base")}).advice(),
              "mend the mod");
}

TEST(Proofs, TheResultFollowsFromTheEvidenceAndTheFindings) {
    using enum ProofResult;
    const Finding certain{rule("no-conflict"), Subject::part("A", "door")};
    Finding doubted = certain;
    doubted.qualifiers.push_back({Qualifier::Kind::script_override});
    Finding excused = certain;
    excused.qualifiers.push_back({Qualifier::Kind::stock_game});
    struct Case {
        ProofEvidence evidence;
        std::vector<Finding> findings;
        bool was_played_on_scripts = false;
        ProofResult expected{};
    };
    const std::vector<Case> cases = {
        {{"A", "no-conflict"}, {}, false, holds},
        {{"B", "no-conflict"}, {certain}, false, holds},
        {{"A", "no-conflict"}, {excused}, true, holds},
        {{"A", "no-conflict"}, {certain}, false, broken},
        {{"A", "no-conflict", false, "out of effort"}, {}, false, open},
        {{"A", "no-conflict", true}, {}, true, open},
        {{"A", "no-conflict", false, "", "an override"}, {certain}, false, open},
        {{"A", "no-conflict", true, "", "an override"}, {doubted}, true, open},
        {{"A", "no-conflict", true, "", "an override"}, {certain}, true, broken},
    };
    for (const Case& each : cases)
        EXPECT_EQ(decide_proof(each.evidence, each.findings, each.was_played_on_scripts).result, each.expected)
            << &each - cases.data();
}

TEST(Proofs, TheSummaryGroupsTypesByWhatHoldsAndGapsByTheirReason) {
    const std::vector<Proof> proofs = {{"A", "no-conflict"},
                                       {"A", "gate-exception"},
                                       {"B", "no-conflict"},
                                       {"B", "gate-exception", ProofResult::open, "a reason"},
                                       {"C", "no-conflict"},
                                       {"C", "gate-exception", ProofResult::open, "a reason"},
                                       {"D", "no-conflict", ProofResult::broken}};
    EXPECT_EQ(proved_phrase(proofs), "proved 2 invariants for 1 structure and 1 for 2");
    EXPECT_THAT(unproved_phrases(proofs), testing::ElementsAre("a proof of gate-exception for B and C (a reason)"));
}

}  // namespace
}  // namespace stockade
