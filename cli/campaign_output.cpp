#include "cli/campaign_output.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/platform.hpp"
#include "base/warnings.hpp"
#include "check/scope.hpp"
#include "cli/print.hpp"
#include "report/campaign_folder.hpp"
#include "report/campaign_report.hpp"
#include "report/reach_report.hpp"

namespace stockade::cli {

void CampaignOutput::declare(Syntax& syntax) {
    command_ = syntax.name;
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--out", &folder_, "DIR", "Write each finding as a scenario and a log, and a summary"},
         {"--reach", &shows_reach_, "", "Print how often each action, refusal and rare branch was met"},
         {"--require-reach", &requires_reach_, "", "Fail if one that can happen never did"}});
    reports_.declare(syntax);
    reports_.declare_coverage(syntax);
}

void CampaignOutput::prepare(std::vector<std::filesystem::path> inputs) {
    reports_.prepare(inputs);
    if (folder_.empty()) return;
    refuse_overwriting(summary_in(folder_), inputs);
    refuse_unwritable(summary_in(folder_));
    files_.emplace(folder_, std::move(inputs), reports_.outputs());
}

decltype(CampaignOptions::on_finding) CampaignOutput::saver() {
    if (!files_) return {};
    return [this](const Finding::Identity& as_met, const CampaignFinding& found) { files_->save(as_met, found); };
}

ExitStatus CampaignOutput::deliver(const CampaignResult& result, bool json, std::vector<std::string> omissions,
                                   const Baseline::Scope& is_ruled_out) {
    if (files_) files_->finish(result);
    Report report = report_of(command_, result);
    report.omissions = std::move(omissions);
    if (requires_reach_) std::ranges::move(reach_misses(result.reach), std::back_inserter(report.findings));
    const bool is_whole = result.shard.count == 1 && !result.was_interrupted;
    const ExitStatus status = reports_.deliver(report, [&](const Finding& entry) {
        if (entry.id() == "never-reached") return is_whole && requires_reach_;
        return campaign_could_find(entry, result) || (is_whole && is_ruled_out && is_ruled_out(entry));
    });
    if (json) {
        Json object = to_json(report);
        add_totals(object, result);
        print_out("{}\n", pretty_json(object));
    } else {
        print_out("{}{}{}: {}\n{}{}", findings_text(report, wants_colour()),
                  shows_reach_ ? reach_table(result.reach) : "", tally_text(report), totals_text(result),
                  reach_summary(result.reach), not_checked_text(report, notes_wanted()));
    }
    return status;
}

}  // namespace stockade::cli
