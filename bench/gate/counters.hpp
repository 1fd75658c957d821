// Google Benchmark's user counters, such as allocations. More is taken to be worse.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/gate/selection.hpp"

namespace stockade::gate {

/// One repetition's reading.
struct CounterSample {
    double value = 0;
    double iterations = 1;
    double time = 1;  ///< of an iteration
};

using Counters = std::map<std::string, std::vector<CounterSample>>;

void append_to(Counters& counters, const Counters& more);

/// Adds a row for each of the benchmark's counters that has changed.
void compare_counters(const Selection& selection, const std::string& benchmark, const Counters& base,
                      const Counters& candidate);

}  // namespace stockade::gate
