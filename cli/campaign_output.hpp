// How `fuzz` and `merge` end.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/report_arguments.hpp"
#include "fuzz/campaign.hpp"
#include "report/campaign_folder.hpp"

namespace stockade::cli {

class CampaignOutput {
public:
    /// Adds `--out`, `--reach`, `--require-reach` and the report's arguments.
    void declare(Syntax& syntax);
    /// Call it before the campaign, which a mistake would waste.
    void prepare(std::vector<std::filesystem::path> inputs);
    /// For `CampaignOptions::on_finding`; empty without `--out`.
    decltype(CampaignOptions::on_finding) saver();

    /// `is_ruled_out` may say that a baseline's entry is gone although the campaign could not have told.
    ExitStatus deliver(const CampaignResult& result, bool json, std::vector<std::string> omissions = {},
                       const Baseline::Scope& is_ruled_out = {});

private:
    std::string command_;
    std::filesystem::path folder_;
    bool shows_reach_ = false;
    bool requires_reach_ = false;
    ReportArguments reports_;
    std::optional<CampaignFolder> files_;
};

}  // namespace stockade::cli
