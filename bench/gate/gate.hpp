// The regression gate: did anything get slower? All of its calls throw InputError.
#pragma once

#include <filesystem>
#include <span>

#include "bench/gate/options.hpp"
#include "bench/gate/results.hpp"
#include "replay/log.hpp"

namespace stockade::gate {

/// Compares two programs or two sets of results, each a JSON file or a folder of those.
Comparison compare(const std::filesystem::path& base, const std::filesystem::path& candidate,
                   const GateOptions& options);

/// Two versions of a game's scripts or of an engine. The header is the base's, and both play with its content.
struct Versions {
    LogHeader header;
    Target base;
    Target candidate;
};

// Each of these fills a `comparison` that has only its names, measure and threshold.

void compare_results(Comparison& comparison, const Results& base, const Results& candidate, const GateOptions& options);
void compare_programs(Comparison& comparison, const GateOptions& options);
/// With no logs, it makes games of its own.
void compare_work(Comparison& comparison, const Versions& versions, std::span<const Log> logs,
                  const GateOptions& options);
void compare_engines(Comparison& comparison, const Versions& versions, const GateOptions& options);

}  // namespace stockade::gate
