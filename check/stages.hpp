// The last stages of `check`, which turn what was found into what is told. `fuzz` ends with them too.
#pragma once

#include <vector>

#include "formats/load_content.hpp"
#include "fuzz/campaign.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// For an invariant that broke on the core: blames Stockade if the prover rules it out, and makes it a warning if a
/// script override that was not run could mend it.
void qualify_finding(Finding& finding, const LoadedContent& content, const WorldSetup& setup);

/// Keeps one of the findings that several types have from one definition, and names the other types in it.
void fold_inherited(std::vector<Finding>& findings, const LoadedContent& content);

/// Gives each finding the first of its remedies that, tried in memory, clears it and makes nothing worse. Broken
/// invariants that a lint's error has for its consequences move into that finding.
void try_fixes(std::vector<Finding>& findings, const LoadedContent& content, const WorldSetup& setup);

/// Qualifies a campaign's findings and tries their fixes. The prover and the lints know only the core, so it leaves
/// those of any other target as they are.
void finish_findings(CampaignResult& result, const LoadedContent& content, const WorldSetup& setup);

}  // namespace stockade
