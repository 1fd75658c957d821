#include "bench/gate/statistics.hpp"

#include <cmath>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "bench/gate/comparison.hpp"

namespace stockade::gate {
namespace {

LogMean mean_of_logs(std::vector<double> logs) {
    for (double& value : logs) value = std::exp(value);
    return log_mean(logs);
}

TEST(GateStatistics, IntervalMatchesTheTableOfStudentsT) {
    const Interval interval = interval_of(mean_of_logs({1, 2, 3, 4, 5}), 0.05);
    const double margin = 2.776445 * std::sqrt(2.5 / 5);
    EXPECT_NEAR(std::log(interval.estimate), 3, 1e-9);
    EXPECT_NEAR(std::log(interval.low), 3 - margin, 1e-5);
    EXPECT_NEAR(std::log(interval.high), 3 + margin, 1e-5);
}

TEST(GateStatistics, AFifthIsTrimmedFromEachEnd) {
    // Winsorised, these are 3 3 3 4 5 6 7 8 8 8, whose squares about 5.5 sum to 42.5.
    const LogMean mean = mean_of_logs({-40, 2, 3, 4, 5, 6, 7, 8, 90, 100});
    EXPECT_NEAR(mean.value, 5.5, 1e-9);
    EXPECT_NEAR(mean.variance, 42.5 / (6 * 5), 1e-9);
    EXPECT_EQ(mean.degrees_of_freedom, 5);
}

TEST(GateStatistics, TheNoisierSideSetsTheDegreesOfFreedom) {
    EXPECT_NEAR(ratio_of({0, 1, 4, 5}, {0, 1, 4, 5}).degrees_of_freedom, 8, 1e-9);
    EXPECT_NEAR(ratio_of({0, 1, 4, 5}, {0, 0, 99, 100}).degrees_of_freedom, 4, 1e-9);
    EXPECT_EQ(interval_of(ratio_of({0, 0, 4, 5}, {0, 0, 4, 5}), 0.05).high, 1);
}

TEST(GateStatistics, IntervalsKeepTheirRiskOnAMachineThatStalls) {
    std::mt19937 random(1);
    const auto sample = [&](double typical) {
        std::vector<double> times(20);
        for (double& time : times) {
            time = typical * std::lognormal_distribution(0.0, 0.03)(random) * (random() % 20 == 0 ? 3 : 1);
        }
        return log_mean(times);
    };
    int misses = 0;
    int caught = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Interval ratio = interval_of(ratio_of(sample(110), sample(100)), 0.05);
        misses += ratio.low > 1.1 || ratio.high < 1.1 ? 1 : 0;
        caught += judge(ratio, 0.05) == RowOutcome::slower ? 1 : 0;
    }
    EXPECT_NEAR(misses, 100, 35);
    EXPECT_GT(caught, 1950);
}

TEST(GateStatistics, OutcomesCrossEachBoundary) {
    const std::vector<std::pair<Interval, RowOutcome>> cases = {
        {{1.06, 1.001, 1.12}, RowOutcome::slower},
        {{1.06, 0.999, 1.12}, RowOutcome::inconclusive},  // beyond the threshold, but not significant
        {{1.051, 1.05, 1.052}, RowOutcome::slower},
        {{1.049, 1.048, 1.05}, RowOutcome::unchanged},  // significant, but within the threshold
        {{1.04, 1.02, 1.06}, RowOutcome::unchanged},
        {{1.04, 1.005, 1.075}, RowOutcome::inconclusive},
        {{1, 0.953, 1.049}, RowOutcome::unchanged},
        {{1, 0.951, 1.051}, RowOutcome::inconclusive},
        {{0.8, 0.62, 1.03}, RowOutcome::unchanged},
        {{0.8, 0.7, 0.92}, RowOutcome::faster},
    };
    for (const auto& [ratio, outcome] : cases) {
        EXPECT_EQ(name_of(judge(ratio, 0.05)), name_of(outcome)) << ratio.low << " to " << ratio.high;
    }
}

TEST(GateStatistics, AControlThatMovesVoidsTheResult) {
    BenchmarkComparison row{.threshold = 0.05, .control = Interval{0.9, 0.88, 0.92}};
    row.conclude({1.2, 1.18, 1.22});
    EXPECT_EQ(row.outcome, RowOutcome::inconclusive);
    EXPECT_EQ(row.reason, "the base differs from itself");
}

}  // namespace
}  // namespace stockade::gate
