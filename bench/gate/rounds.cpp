#include "bench/gate/rounds.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade::gate {

std::size_t rounds_wanted(const GateOptions& options) {
    constexpr std::size_t timed_rounds = 20;
    if (options.repetitions == 0U) throw InputError({}, "--repetitions is 0", "give 1 or more");
    return options.repetitions.value_or(options.measure == Measure::instructions ? 1 : timed_rounds);
}

ByArm<Arm> arms_in_random_order(std::mt19937& random) {
    ByArm<Arm> arms = {base_arm, new_arm, control_arm};
    std::ranges::shuffle(arms, random);
    return arms;
}

PairedRatios paired_ratios(const Rounds& rounds, double risk) {
    const auto& [base, candidate, control] = rounds;
    STOCKADE_ASSERT(candidate.size() == base.size() && control.size() == base.size());
    std::vector<double> ratios;
    std::vector<double> control_ratios;
    for (std::size_t round = 0; round < base.size(); ++round) {
        ratios.push_back(candidate[round] / std::sqrt(base[round] * control[round]));
        control_ratios.push_back(control[round] / base[round]);
    }
    return {interval_of(log_mean(ratios), risk), interval_of(log_mean(control_ratios), risk)};
}

std::vector<double> base_costs_in(const Rounds& rounds) {
    std::vector<double> costs = rounds[base_arm];
    costs.insert(costs.end(), rounds[control_arm].begin(), rounds[control_arm].end());
    return costs;
}

void fill_in_costs(BenchmarkComparison& row, const Rounds& rounds) {
    row.base_cost = std::exp(log_mean(base_costs_in(rounds)).value);
    row.new_cost = std::exp(log_mean(rounds[new_arm]).value);
    row.repetitions = rounds[new_arm].size();
}

void conclude_from_rounds(BenchmarkComparison& row, const Rounds& rounds, double risk) {
    fill_in_costs(row, rounds);
    if (row.repetitions < repetitions_min)
        return row.mark_inconclusive("only " + counted(row.repetitions, "repetition"));
    const PairedRatios ratios = paired_ratios(rounds, risk);
    row.control = ratios.control;
    row.conclude(ratios.candidate);
}

}  // namespace stockade::gate
