// What can be said of content without playing it.
#pragma once

#include <string>
#include <vector>

#include "check/lints/remedy.hpp"
#include "core/content.hpp"
#include "formats/load_content.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// Every lint, on the judged structures and tiles and on the terrain.
std::vector<Finding> lint_content(const LoadedContent& content, RuleSet rules);
/// The same on content that is compiled already. The fixes that can be tried go in `remedies`.
std::vector<Finding> lint_content(const LoadedContent& content, const WorldSetup& setup, RemedyBook& remedies);

/// Names, in each finding of a campaign, a script override that could change it, and makes it a warning.
void heed_script_overrides(std::vector<Finding>& findings, const LoadedContent& content);

/// Keeps one of the findings that several types have from one definition, and names the other types in it.
void fold_inherited(std::vector<Finding>& findings, const LoadedContent& content);

/// What the lints had to leave out, and why, a phrase each.
std::vector<std::string> unchecked_in(const LoadedContent& content);

}  // namespace stockade
