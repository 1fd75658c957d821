#pragma once

#include <string>

namespace stockade {

/// Runs the benchmarks of each row whose title holds `wanted`, and prints the tables that
/// docs/developing/performance.md holds. False if one did not run.
bool print_ratios(const std::string& wanted);

}  // namespace stockade
