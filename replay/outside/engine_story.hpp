// A replay on another engine, in words and as JSON.
#pragma once

#include <string>

#include "base/json.hpp"
#include "replay/outside/engine_replay.hpp"

namespace stockade {

/// "b and c went; f/base came". Pass it through `printable` for a terminal.
std::string describe_changes(const PlayedStep& step, const Labels& labels);

/// A line for each step if wanted, and each failure after its step. It is safe to print, as is the summary.
std::string story_of(const EngineReplay& replay, bool with_steps);
/// What was not checked, and then the outcome in one line that starts with `prefix`.
std::string summary_of(const EngineReplay& replay, const std::string& prefix);

/// The object that `replay --engine --json` prints.
Json to_json(const EngineReplay& replay);

}  // namespace stockade
