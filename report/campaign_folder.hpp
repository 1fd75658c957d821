// What `--out` holds: each finding as a scenario and a binary log, and `summary.json`.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "fuzz/campaign.hpp"
#include "report/outputs.hpp"

namespace stockade {

inline std::filesystem::path summary_in(const std::filesystem::path& folder) { return folder / "summary.json"; }

/// Adds the campaign's totals and reach to a JSON object.
void add_totals(Json& json, const CampaignResult& result);

/// Other files in the folder stay, and so does any that is one of the inputs. Every file is replaced atomically, so a
/// campaign that is killed leaves each finding as it last was.
class CampaignFolder {
public:
    /// `outputs` must outlive it.
    CampaignFolder(std::filesystem::path folder, std::vector<std::filesystem::path> inputs, Outputs& outputs)
        : folder_(std::move(folder)), inputs_(std::move(inputs)), outputs_(outputs) {}

    /// While the campaign runs. A later call for the same finding replaces its files.
    void save(const Finding::Identity& as_met, const CampaignFinding& found);
    /// Gives the findings their final names, and writes the summary.
    void finish(const CampaignResult& result);

private:
    bool write_finding(const CampaignFinding& found, const std::string& stem);
    bool is_an_input(const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> inputs_;
    Outputs& outputs_;
    std::map<std::pair<Finding::Identity, bool>, std::string> stems_;  ///< of those saved so far, excused or not
    std::set<std::string> taken_;                                      ///< those stems, in lower case
};

/// Throws InputError.
CampaignResult read_campaign(const std::filesystem::path& folder);

}  // namespace stockade
