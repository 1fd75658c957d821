// What a campaign's result comes to, for every command that plays one.
#pragma once

#include <string>

#include "fuzz/campaign.hpp"
#include "report/report.hpp"

namespace stockade {

/// Its findings, the invariants that held, and all that it left unchecked.
Report report_of(const std::string& command, const CampaignResult& result);

/// "200 runs and 9000 actions in 1.5 s, on the engine with seed 1".
std::string totals_text(const CampaignResult& result);

}  // namespace stockade
