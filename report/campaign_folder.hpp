// What `--out` holds: each finding as a scenario and a binary log, and `summary.json`.
#pragma once

#include <filesystem>
#include <span>

#include "base/json.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {

inline std::filesystem::path summary_in(const std::filesystem::path& folder) { return folder / "summary.json"; }

/// Adds the campaign's totals and reach to a JSON object.
void add_totals(Json& json, const CampaignResult& result);

/// Other files in the folder stay, and so does any that is one of `inputs`.
void write_campaign(const CampaignResult& result, const std::filesystem::path& folder,
                    std::span<const std::filesystem::path> inputs);

/// Throws InputError.
CampaignResult read_campaign(const std::filesystem::path& folder);

}  // namespace stockade
