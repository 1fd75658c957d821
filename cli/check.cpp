#include "check/check.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/listed.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/file_findings.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/game_argument.hpp"
#include "cli/report_arguments.hpp"
#include "cli/status_line.hpp"
#include "report/reach_report.hpp"

namespace stockade::cli {
namespace {

/// Whether this run can say that a baseline's entry is gone. One folded into another finding is not.
bool could_find(const CheckResult& result, const Finding& entry) {
    const auto is_entry = [&](const Finding& found) { return found.identity() == entry.identity(); };
    // The part of a script's failure is its Class.Method.
    const bool needs_scripts =
        entry.id == "compile-error" ||
        (entry.id != unreadable_file_id && entry.id != syntax_slip_id && entry.part.find('.') != std::string::npos);
    return entry.id != never_reached_id && (!needs_scripts || !result.ran.empty()) &&
           std::ranges::none_of(result.before_folding, is_entry);
}

Json proofs_json(std::span<const Proof> proofs) {
    Json list = Json::array();
    for (const Proof& proof : proofs) {
        list.push_back({{"type", proof.type}, {"invariant", proof.invariant}, {"result", name_of(proof.result)}});
        if (proof.result == ProofResult::open) list.back()["why"] = proof.why;
    }
    return list;
}

Json check_json(const Report& report, const CheckResult& result, std::string_view rules) {
    Json json = to_json(report);
    json.update({{"proofs", proofs_json(result.proofs)},
                 {"rules", rules},
                 {"checked", result.checked},
                 {"not_checked", result.unchecked},
                 {"actions", result.actions},
                 {"seconds", result.seconds}});
    if (!result.ran.empty()) json["ran"] = result.ran;
    return json;
}

std::string check_text(Report report, const CheckResult& result, std::string_view rules) {
    const std::string proved = proved_phrase(result.proofs);
    std::string summary =
        fmt::format("{}: checked {}, {}and played {} under {}", tally_text(report),
                    result.checked.empty() ? result.proofs.empty() ? "nothing" : "ids alone" : listed(result.checked),
                    proved.empty() ? "" : proved + ", ", counted(result.actions, "action"), rules);
    if (!result.ran.empty()) summary += ". Ran " + result.ran;
    if (!result.unchecked.empty()) summary += fmt::format(". Not checked: {}", fmt::join(result.unchecked, "; "));
    // Those were logged as they were met, with their source lines.
    std::erase_if(report.findings, [](const Finding& finding) {
        return finding.id == unreadable_file_id || finding.id == syntax_slip_id;
    });
    return findings_text(report, wants_colour(),
                         spdlog::should_log(spdlog::level::debug) ? Notes::in_full : Notes::folded) +
           printable(summary);
}

CheckResult check_with_progress(const LoadedContent& content, const LogHeader& header, dayz::ScriptedGame* game) {
    StatusLine line;
    return check_content(content, header, [&](const std::string& status) { line.show(status); }, game);
}

class CheckCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"check", "Lint a mod, and prove each invariant or find a way to break it",
                      "stockade check MyMod"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        game_.declare(syntax);
        syntax.arguments.push_back({"--require-proof", &requires_proof_, "", "Exit with 3 if any proof is left open"});
        reports_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        ContentPaths paths = content_.paths();
        paths.keep_going = true;
        const LoadedContent content = load_content(paths);
        log_remarks(content);
        for (const Diagnostic& error : content.unreadable) spdlog::error("{}", describe(error, "error"));
        const bool is_whole = content.unreadable.empty();

        LogHeader header = header_for(content, content_.paths(), content_.rules_for(content));
        const std::shared_ptr<dayz::ScriptedGame> game = game_.load_for(content, content_, header);
        reports_.prepare(header.files);
        const CheckResult result = check_with_progress(content, header, game.get());
        Report report{.command = "check", .findings = result.findings, .unfolded = result.before_folding};
        if (report.findings.empty()) report.passed = {"check"};
        const ExitStatus status = reports_.deliver(report, [&](const Finding& entry) {
            return (is_whole || entry.id == unreadable_file_id) && could_find(result, entry);
        });

        const std::string_view rules = name_of(header.setup.rules);
        fmt::print("{}\n", json ? pretty_json(check_json(report, result, rules)) : check_text(report, result, rules));
        const bool lost_a_file = std::ranges::count(report.findings, unreadable_file_id, &Finding::id) > 0;
        if (lost_a_file || (!has_types_to_check(content) && result.ran.empty())) return ExitStatus::bad_input;
        const bool is_open = std::ranges::count(result.proofs, ProofResult::open, &Proof::result) > 0;
        return status == ExitStatus::clean && requires_proof_ && is_open ? ExitStatus::inconclusive : status;
    }

private:
    ContentArguments content_;
    GameArgument game_;
    ReportArguments reports_;
    bool requires_proof_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace stockade::cli
