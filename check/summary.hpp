// What a check covered, in phrases for its summary.
#pragma once

#include <string>
#include <vector>

#include "check/check.hpp"

namespace stockade {

/// "3 structures", "2 models".
std::vector<std::string> checked_in(const LoadedContent& content);

/// "the scripts of 2 structures through 900 actions, and built 7 of 8 parts".
std::string scripts_phrase(const CheckResult& result);

/// What was left out without having been asked for, each with the reason. What was asked for is a gap among the
/// findings.
std::vector<std::string> omissions_of(const CheckResult& result, const LoadedContent& content, const Target* scripts);

}  // namespace stockade
