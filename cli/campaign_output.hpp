// How `fuzz` and `merge` end.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/report_arguments.hpp"
#include "fuzz/campaign.hpp"

namespace stockade::cli {

class CampaignOutput {
public:
    /// Adds `--out`, `--reach`, `--require-reach` and the report's arguments.
    void declare(Syntax& syntax);
    /// Call it before the campaign, which a mistake would waste.
    void prepare(std::vector<std::filesystem::path> inputs);
    ExitStatus deliver(const CampaignResult& result, bool json);

private:
    std::string command_;
    std::filesystem::path folder_;
    bool shows_reach_ = false;
    bool requires_reach_ = false;
    ReportArguments reports_;
    std::vector<std::filesystem::path> inputs_;
};

}  // namespace stockade::cli
