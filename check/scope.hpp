// Whether a run would have found a baseline's entry, if that were still there. Only then may it be called stale.
#pragma once

#include "check/check.hpp"

namespace stockade {

/// `scripts` is as `check_content` had it.
bool check_could_find(const Finding& entry, const CheckResult& result, const LoadedContent& content,
                      const WorldSetup& setup, const Target* scripts);

/// A campaign that is not whole could have found nothing.
bool campaign_could_find(const Finding& entry, const CampaignResult& result);

/// Whether it is of a rule that `diff` checks.
bool update_could_find(const Finding& entry);

/// For an entry that the core's prover can decide, with no sampling.
bool is_ruled_out(const Finding& entry, const LoadedContent& content, const WorldSetup& setup);

}  // namespace stockade
