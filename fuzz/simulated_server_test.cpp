#include "testing/simulated_server.hpp"

#include <numeric>

#include <gtest/gtest.h>

namespace stockade {
namespace {

// The floor is well under the measured figure, since the runs change with the generator, and well over the 57% that
// the importer gets when it explains a much-raided fence as two.
TEST(SimulatedServer, TheImporterMostlyPicksTheRightFence) {
    const LoadedContent stock = load_content({});
    const ImportScore score = score_import(stock, simulate_server(stock, {.rows = 40}));
    EXPECT_GT(score.lines(), 3000U);
    EXPECT_GT(score.share_right(), 0.85);
    EXPECT_GT(score.applied, 3 * score.ambiguous);
    EXPECT_GT(score.applied_right * score.ambiguous, score.ambiguous_right * score.applied) << "doubt marks the errors";
}

TEST(SimulatedServer, AWrongTruthScoresNothing) {
    const LoadedContent stock = load_content({});
    SimulatedLog log = simulate_server(stock, {.rows = 2});
    std::iota(log.truth.begin(), log.truth.end(), 1);
    EXPECT_EQ(score_import(stock, log).share_right(), 0);
}

}  // namespace
}  // namespace stockade
