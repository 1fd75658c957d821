#include "cli/campaign_output.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "report/campaign_folder.hpp"
#include "report/reach_report.hpp"

namespace stockade::cli {
namespace {

std::string fact_of(const CampaignResult& result, std::string_view name) {
    const auto fact = std::ranges::find(result.facts, name, &CampaignFacts::value_type::first);
    return fact == result.facts.end() ? "" : fact->second;
}

std::vector<std::string> invariants_of(const CampaignResult& result) {
    std::vector<std::string> names;
    const std::string list = fact_of(result, "invariants");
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
    const std::string where = fact_of(result, "engine").empty() ? "under " + fact_of(result, "rules") : "on the engine";
    return printable(fmt::format("{} and {}{} in {:.1f} s, {} with seed {}{}{}", counted(result.runs, "run"),
                                 counted(result.actions, "action"), lines, result.seconds, where,
                                 fact_of(result, "seed"), shard, result.was_interrupted ? "; stopped early" : ""));
}

/// An engine that refuses everything breaks no invariant, and one that lets nothing be removed breaks few.
std::optional<Diagnostic> why_little_was_tested(const CampaignResult& result) {
    constexpr std::uint64_t tiles_that_call_for_a_removal = 100;
    const auto count_of = [&](std::string_view name) {
        const auto row = std::ranges::find(result.reach, name, &ReachRow::name);
        return row == result.reach.end() ? 0 : row->count;
    };
    if (fact_of(result, "engine").empty()) return std::nullopt;
    if (count_of("tile") + count_of("place") == 0) {
        return Diagnostic{{},
                          "the engine accepted no placement, so next to nothing was tested",
                          "have it accept a tile near the origin at y = 0; `replay --engine` shows its reasons"};
    }
    if (count_of("tile") >= tiles_that_call_for_a_removal && count_of("remove") + count_of("collapse") == 0) {
        return Diagnostic{{},
                          "the engine accepted no removal, so no collapse was tested",
                          "have `remove` take away the tile of that label; `replay --engine` shows its reasons"};
    }
    return std::nullopt;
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
}

void CampaignOutput::prepare(std::vector<std::filesystem::path> inputs) {
    inputs_ = std::move(inputs);
    reports_.prepare(inputs_);
    if (folder_.empty()) return;
    refuse_overwriting(summary_in(folder_), inputs_);
    refuse_unwritable(summary_in(folder_));
}

ExitStatus CampaignOutput::deliver(const CampaignResult& result, bool json) {
    if (!folder_.empty()) write_campaign(result, folder_, inputs_);

    Report report{command_, result.plain_findings()};
    report.not_checked = invariants_not_checked(result.reach);
    std::erase_if(report.not_checked,
                  [&](const std::string& name) { return std::ranges::count(report.findings, name, &Finding::id) > 0; });
    std::vector<std::string> invariants = invariants_of(result);
    std::erase_if(invariants,
                  [&](const std::string& name) { return std::ranges::count(report.not_checked, name) > 0; });
    for (const std::string& name : invariants) {
        if (std::ranges::find(report.findings, name, &Finding::id) == report.findings.end())
            report.passed.push_back(name);
    }
    if (requires_reach_) std::ranges::move(reach_misses(result.reach), std::back_inserter(report.findings));

    if (result.was_interrupted && fact_of(result, "runs") != "timed") {
        report.shortfall = fmt::format("it was stopped after {}, before all of --runs {} were played",
                                       counted(result.runs, "run"), fact_of(result, "runs"));
    }
    const std::optional<Diagnostic> untested = report.findings.empty() ? why_little_was_tested(result) : std::nullopt;
    if (untested) {
        report.shortfall = untested->cause;
        log_warning(*untested);
    }
    const bool is_whole = result.shard.count == 1 && !result.was_interrupted;
    const ExitStatus status = reports_.deliver(report, [&](const Finding& entry) {
        return is_whole &&
               (entry.id == never_reached_id ? requires_reach_ : std::ranges::count(invariants, entry.id) > 0);
    });
    if (json) {
        Json object = to_json(report);
        add_totals(object, result);
        fmt::print("{}\n", pretty_json(object));
    } else {
        const std::string not_checked =
            report.not_checked.empty() ? ""
                                       : fmt::format("not checked, since the engine gave them nothing to judge: {}\n",
                                                     printable(listed(report.not_checked, report.not_checked.size())));
        fmt::print("{}{}{}{}{}: {}\n", findings_text(report, wants_colour()),
                   shows_reach_ ? reach_table(result.reach) : "", reach_summary(result.reach), not_checked,
                   tally_text(report), totals_text(result));
    }
    // A shard that is stopped has done as it was told. It is the merge that must not pass for a whole campaign.
    const bool is_inconclusive = untested || (command_ == "merge" && !report.shortfall.empty());
    return status == ExitStatus::clean && is_inconclusive ? ExitStatus::inconclusive : status;
}

}  // namespace stockade::cli
