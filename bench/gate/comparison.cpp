#include "bench/gate/comparison.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::gate {

std::string_view name_of(RowOutcome outcome) {
    constexpr std::array<std::string_view, 7> names = {"slower",    "inconclusive", "errored", "faster",
                                                       "unchanged", "added",        "removed"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(Unit unit) {
    constexpr std::array<std::string_view, 4> names = {"nanoseconds", "instructions", "count", "factor"};
    return names.at(static_cast<std::size_t>(unit));
}

RowOutcome judge(const Interval& ratio, double threshold) {
    const double limit = 1 + threshold;
    if (ratio.low > 1 && ratio.estimate > limit) return RowOutcome::slower;
    if (ratio.high < 1 && ratio.estimate < 1 / limit) return RowOutcome::faster;
    const bool rules_out_slowdown = ratio.high <= limit;
    // An interval narrower than the threshold cannot hold both 1 and a slowdown beyond it.
    const bool could_have_shown_one = ratio.high <= ratio.low * limit;
    return rules_out_slowdown || could_have_shown_one ? RowOutcome::unchanged : RowOutcome::inconclusive;
}

void BenchmarkComparison::mark_inconclusive(std::string why) {
    STOCKADE_ASSERT(!why.empty());
    outcome = RowOutcome::inconclusive;
    reason = std::move(why);
}

void BenchmarkComparison::conclude(const Interval& measured) {
    ratio = measured;
    outcome = judge(measured, threshold);
    if (outcome == RowOutcome::inconclusive) reason = "too noisy to tell";
    if (!control) return;
    const RowOutcome against_itself = judge(*control, threshold);
    if (against_itself == RowOutcome::slower || against_itself == RowOutcome::faster) {
        mark_inconclusive("the base differs from itself");
    }
}

void BenchmarkComparison::conclude_exactly(double base, double candidate) {
    STOCKADE_ASSERT(base >= 0 && candidate >= 0);
    base_cost = base;
    new_cost = candidate;
    if (base > 0 && candidate > 0) return conclude({candidate / base, candidate / base, candidate / base});
    outcome = candidate > 0 ? RowOutcome::slower : (base > 0 ? RowOutcome::faster : RowOutcome::unchanged);
}

void BenchmarkComparison::downgrade_if_clock_rose(const Interval& clock) {
    // The clock is the noisier of the two, so an inconclusive rise counts only if it is very large.
    const bool rose_grossly = clock.estimate > 1.5 * (1 + threshold);
    const bool would_pass = outcome == RowOutcome::unchanged || outcome == RowOutcome::faster;
    if (!would_pass || (judge(clock, threshold) != RowOutcome::slower && !rose_grossly)) return;
    mark_inconclusive(
        fmt::format("{:.2f} times as long by the clock, though not in CPU time: it waits longer, or the machine "
                    "was busier; UseRealTime() has it judged by the clock",
                    clock.estimate));
}

void BenchmarkComparison::record_errors(const std::string& base_error, const std::string& new_error) {
    STOCKADE_ASSERT(!base_error.empty() || !new_error.empty());
    outcome = base_error.empty() ? RowOutcome::inconclusive : RowOutcome::errored;
    if (base_error.empty()) {
        reason = "errored in the new version: " + new_error;
    } else if (new_error.empty()) {
        reason = "in the base: " + base_error;
    } else {
        reason = "in both: " + new_error;
    }
}

std::size_t Comparison::count(RowOutcome outcome) const {
    return std::ranges::count_if(benchmarks,
                                 [&](const auto& row) { return row.outcome == outcome && !row.is_advisory; });
}

Decision Comparison::decision() const {
    if (count(RowOutcome::slower) > 0) return Decision::fail;
    const bool compared_any = std::ranges::any_of(benchmarks, [](const BenchmarkComparison& row) {
        return row.outcome == RowOutcome::slower || row.outcome == RowOutcome::faster ||
               row.outcome == RowOutcome::unchanged;
    });
    return compared_any && count(RowOutcome::inconclusive) == 0 ? Decision::pass : Decision::inconclusive;
}

}  // namespace stockade::gate
