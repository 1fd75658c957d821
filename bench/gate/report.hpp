// A comparison in each of its output formats.
#pragma once

#include <string>

#include "base/json.hpp"
#include "bench/gate/comparison.hpp"

namespace stockade::gate {

std::string to_text(const Comparison& comparison);
/// For a pull request: what needs attention is in view, and the rest is folded away.
std::string to_markdown(const Comparison& comparison);
Json to_json(const Comparison& comparison);
/// The intervals, one above the other, against the threshold.
std::string to_svg(const Comparison& comparison);

/// The decision in one sentence.
std::string headline(const Comparison& comparison);
/// What was measured, and what the intervals mean.
std::string method(const Comparison& comparison);
/// 1.052 is "+5.2%".
std::string format_change(double ratio);

}  // namespace stockade::gate
