#include "report/campaign_report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "report/reach_report.hpp"

namespace stockade {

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
    for (const std::string& name : result.invariants()) {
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

std::string totals_text(const CampaignResult& result) {
    const std::string shard =
        result.shard.count > 1 ? fmt::format(", shard {}/{}", result.shard.index, result.shard.count) : "";
    const std::string lines = result.lines == 0 || result.actions == 0
                                  ? ""
                                  : fmt::format(" ({:.1f} lines each)", static_cast<double>(result.lines) /
                                                                            static_cast<double>(result.actions));
    const std::string place = result.target == Needs::nothing  ? "under " + result.fact("rules")
                              : result.target == Needs::engine ? "on the engine"
                                                               : "on the game's scripts";
    return printable(fmt::format("{} and {}{} in {:.1f} s, {} with seed {}{}{}", counted(result.runs, "run"),
                                 counted(result.actions, "action"), lines, result.seconds, place, result.fact("seed"),
                                 shard, result.was_interrupted ? "; stopped early" : ""));
}

}  // namespace stockade
