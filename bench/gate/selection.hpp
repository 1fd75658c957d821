// Which benchmarks two sides have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/gate/comparison.hpp"

namespace stockade::gate {

/// Adds a row for each name that `filter` selects, the base's first, and marks those that only one side has. Returns
/// the rows that are left to compare. The filter is an extended regular expression; a leading `-` inverts it, as in
/// Google Benchmark. Selecting nothing is an InputError.
std::vector<BenchmarkComparison*> select_benchmarks(Comparison& comparison, std::span<const std::string> base_names,
                                                    std::span<const std::string> new_names, const std::string& filter);

}  // namespace stockade::gate
