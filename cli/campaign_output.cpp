#include "cli/campaign_output.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "check/scope.hpp"
#include "report/campaign_folder.hpp"
#include "report/reach_report.hpp"

namespace stockade::cli {
namespace {

std::vector<std::string> invariants_of(const CampaignResult& result) {
    std::vector<std::string> names;
    const std::string list = result.fact("invariants");
    for (const auto name : std::views::split(list, ' ')) names.emplace_back(name.begin(), name.end());
    return names;
}

std::string totals_text(const CampaignResult& result) {
    const std::string shard =
        result.shard.count > 1 ? fmt::format(", shard {}/{}", result.shard.index, result.shard.count) : "";
    const std::string lines = result.lines == 0 || result.actions == 0
                                  ? ""
                                  : fmt::format(" ({:.1f} lines each)", static_cast<double>(result.lines) /
                                                                            static_cast<double>(result.actions));
    const std::string place = result.fact("engine").empty()    ? "under " + result.fact("rules")
                              : result.target == Needs::engine ? "on the engine"
                                                               : "on the game's scripts";
    return printable(fmt::format("{} and {}{} in {:.1f} s, {} with seed {}{}{}", counted(result.runs, "run"),
                                 counted(result.actions, "action"), lines, result.seconds, place, result.fact("seed"),
                                 shard, result.was_interrupted ? "; stopped early" : ""));
}

Report report_of(const std::string& command, const CampaignResult& result) {
    Report report{.command = command, .findings = result.plain_findings(), .coverage = result.coverage};
    for (const Finding& finding : result.of_target) report.add_once(finding);
    const auto has_finding = [&](const std::string& id) {
        return std::ranges::any_of(report.findings, [&](const Finding& each) {
            return each.id() == id || (each.is_gap() && each.subject.name == id);
        });
    };
    report.unjudged = invariants_not_checked(result.reach);
    std::erase_if(report.unjudged, has_finding);
    for (const std::string& name : invariants_of(result)) {
        if (!has_finding(name) && std::ranges::count(report.unjudged, name) == 0) report.passed.push_back(name);
    }
    if (result.was_interrupted) {
        const std::string asked = result.fact("runs") == "timed" ? "its --time" : "--runs " + result.fact("runs");
        report.findings.push_back(
            gap("campaign-stopped", {},
                fmt::format("the rest of {}, since it was stopped after {}", asked, counted(result.runs, "run")),
                "let it run to its end"));
    } else if (result.shard.count == 1) {
        // A shard may play only some of the types.
        for (Finding& each : gaps_in_reach(result)) report.add_once(std::move(each));
    }
    return report;
}

}  // namespace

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
        fmt::print("{}\n", pretty_json(object));
    } else {
        fmt::print("{}{}{}: {}\n{}{}", findings_text(report, wants_colour()),
                   shows_reach_ ? reach_table(result.reach) : "", tally_text(report), totals_text(result),
                   reach_summary(result.reach), not_checked_text(report, notes_wanted()));
    }
    return status;
}

}  // namespace stockade::cli
