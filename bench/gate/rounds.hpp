// Timing in rounds. In a round each thing is run three times back to back, in random order: the base, the new version,
// and the base again as a control. Whatever slows the machine for a while slows all three, and cancels.
#pragma once

#include <array>
#include <cstddef>
#include <random>
#include <vector>

#include "bench/gate/options.hpp"

namespace stockade::gate {

enum Arm : std::uint8_t { base_arm, new_arm, control_arm };

template <class Value>
using ByArm = std::array<Value, 3>;

/// One positive cost for each round.
using Rounds = ByArm<std::vector<double>>;

/// Throws InputError if that is none.
std::size_t rounds_wanted(const GateOptions& options);

ByArm<Arm> arms_in_random_order(std::mt19937& random);

struct PairedRatios {
    Interval candidate;
    Interval control;
};

/// Needs `repetitions_min` rounds.
PairedRatios paired_ratios(const Rounds& rounds, double risk);

/// The base's and the control's together.
std::vector<double> base_costs_in(const Rounds& rounds);
void fill_in_costs(BenchmarkComparison& row, const Rounds& rounds);
void conclude_from_rounds(BenchmarkComparison& row, const Rounds& rounds, double risk);

}  // namespace stockade::gate
