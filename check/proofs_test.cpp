#include "check/proofs.hpp"

#include <gmock/gmock.h>

#include "testing/game.hpp"

namespace stockade {
namespace {

TEST(Proofs, ACampaignThatBreaksWhatWasProvedBlamesStockade) {
    const WorldSetup setup = test::log_from("content defects.cpp").header.setup;
    const auto cross_checked = [&](Finding finding) {
        finding.fix = "mend the mod";
        cross_check_with_prover(finding, setup);
        return finding;
    };
    const Finding impossible = cross_checked({.id = "no-conflict", .type = "Fence", .part = "wall_wood_down"});
    EXPECT_THAT(impossible.message, testing::HasSubstr("the fault is Stockade's"));
    EXPECT_EQ(impossible.fix, fix_the_core);
    EXPECT_EQ(cross_checked({.id = "no-script-error", .type = "Hatch", .part = "hinges"}).fix, "mend the mod");
    EXPECT_EQ(cross_checked({.id = "a-hosts-own", .type = "Fence", .part = "base"}).fix, "mend the mod");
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
