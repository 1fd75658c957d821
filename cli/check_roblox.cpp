#include "cli/check_roblox.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "cli/print.hpp"
#include "engines/roblox/adapted_engine.hpp"
#include "formats/lua/tile_table.hpp"
#include "report/campaign_report.hpp"

namespace stockade::cli {
namespace {

constexpr std::uint64_t checked_roblox_runs = 200;

/// `remote` is a class and a path.
std::string call_of(const std::string& remote) {
    const std::string path = remote.substr(remote.find(' ') + 1);
    return fmt::format("game.{}:{}", printable(path),
                       remote.starts_with("RemoteFunction") ? "InvokeServer" : "FireServer");
}

/// The first remote with one of these words in its name, or else the first of all.
std::string likely_call(const std::vector<std::string>& remotes, std::initializer_list<std::string_view> words) {
    for (const std::string& remote : remotes) {
        const std::string name = to_lower(remote.substr(remote.rfind('.') + 1));
        if (std::ranges::any_of(words, [&](auto word) { return name.find(word) != std::string::npos; }))
            return call_of(remote);
    }
    return call_of(remotes.empty() ? "RemoteEvent ReplicatedStorage.Remote" : remotes.front());
}

std::string adapter_to_fill_in(const std::vector<std::string>& remotes) {
    return fmt::format(R"(return {{
	types = {{ "Floor", "Wall" }},
	tile = function(kind, x, y, z, rot)
		{}(kind, CFrame.new(x * 4, y * 4, z * 4) * CFrame.Angles(0, math.rad(rot), 0))
	end,
	remove = function(piece)
		{}(piece)
	end,
}}
)",
                       likely_call(remotes, {"place", "build"}),
                       likely_call(remotes, {"remove", "delete", "destroy", "sell"}));
}

ExitStatus deliver_check(Report& report, ReportArguments& reports, bool json, const std::string& extent,
                         const Json& more, const std::string& advice) {
    if (report.findings.empty()) report.passed = {"check"};
    const ExitStatus status = reports.deliver(report, [](const Finding&) { return false; });
    Json all = to_json(report);
    all.update(more);
    print_out("{}", json ? pretty_json(all) + '\n'
                         : fmt::format("{}{}: {}\n{}{}", findings_text(report, wants_colour(), notes_wanted()),
                                       tally_text(report), extent, not_checked_text(report, notes_wanted()), advice));
    return status;
}

ExitStatus check_by_playing(ContentArguments& arguments, TargetArguments& targets, ReportArguments& reports,
                            bool json) {
    const LoadedContent content = arguments.load();
    LogHeader header = header_for(content, arguments.paths(), RuleSet::standard);
    const Target target = targets.for_content(content, arguments, header);
    reports.prepare(header.files);
    const CampaignResult result =
        run_campaign(header, target, PlayedTypes::of(target, *header.setup.content), {.runs = checked_roblox_runs});
    Report report = report_of("check", result);
    std::ranges::transform(report.findings, report.findings.begin(), gap_if_unjudged);
    return deliver_check(report, reports, json,
                         fmt::format("played {} on the game's scripts", counted(result.actions, "action")),
                         {{"actions", result.actions}}, "");
}

}  // namespace

std::optional<ExitStatus> check_roblox_game(ContentArguments& content, TargetArguments& target,
                                            ReportArguments& reports, bool json) {
    if (target.names_an_adapter()) return check_by_playing(content, target, reports, json);
    const std::vector<std::filesystem::path>& paths = content.given.judged;
    if (paths.size() != 1 || !roblox::game_file_at(paths.front())) return std::nullopt;
    std::optional<roblox::StandIns> stand_ins;
    try {
        stand_ins.emplace(roblox::read_game(paths.front(), {}));
    } catch (const InputError&) {
        return std::nullopt;  // the usual check tells of it
    }
    if (!stand_ins->game().has_server_scripts || stand_ins->game().has_a_tile_table) return std::nullopt;
    reports.prepare(stand_ins->game().files);
    const roblox::Answer answer = roblox::start_up(*stand_ins);
    Report report{.command = "check",
                  .findings = answer.findings,
                  .omissions = {"building, which needs --adapter"},
                  .coverage = stand_ins->coverage()};
    std::string advice = fmt::format("{}{}\n", counted(answer.names.size(), "remote"), answer.names.empty() ? "" : ":");
    for (const std::string& remote : answer.names) advice += "  " + printable(remote) + '\n';
    const std::string adapter = adapter_to_fill_in(answer.names);
    advice += "Fill this in as build.luau, and give it to `fuzz` with --adapter:\n\n" + adapter;
    return deliver_check(report, reports, json, "started the server's scripts, and a player joined",
                         {{"remotes", answer.names}, {"adapter", adapter}}, advice);
}

}  // namespace stockade::cli
