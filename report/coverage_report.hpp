// Coverage for people, for `--json`, for LCOV's tools and for a campaign's folder.
#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "properties/coverage.hpp"

namespace stockade {

/// A line of figures, and one for each action or kit that was always refused; only a few of those unless `in_full`.
std::string coverage_text(const Coverage& coverage, bool in_full);

/// Adds `coverage` and `client_coverage` to an object.
void add_coverage(Json& json, const Coverage& coverage);

/// A tracefile for `genhtml`, of the code that a server compiles.
std::string lcov_text(const Coverage& coverage);

/// All of it, so that shards can be merged.
Json stored_json(const Coverage& coverage);
/// None if it is not as `stored_json` writes it.
std::optional<Coverage> stored_coverage(const Json& json);

}  // namespace stockade
