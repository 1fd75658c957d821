#include "check/check.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/listed.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/scope.hpp"
#include "check/summary.hpp"
#include "cli/check_roblox.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/print.hpp"
#include "cli/report_arguments.hpp"
#include "cli/status_line.hpp"
#include "cli/target_arguments.hpp"

namespace stockade::cli {
namespace {

Json proofs_json(std::span<const Proof> proofs) {
    Json list = Json::array();
    for (const Proof& proof : proofs) {
        list.push_back({{"type", proof.type}, {"invariant", proof.invariant}, {"result", name_of(proof.result)}});
        if (proof.result == ProofResult::open) list.back()["why"] = proof.why;
    }
    return list;
}

void add_open_proofs(Report& report, std::span<const Proof> proofs) {
    for (const Proof& proof : proofs) {
        if (proof.result != ProofResult::open) continue;
        report.findings.push_back(
            gap("open-proof", {proof.type, Subject::Kind::symptom, std::string(proof.invariant)},
                fmt::format("a proof of {} for {}, which is required", proof.invariant, proof.type),
                "accept it in the baseline, if play is enough"));
    }
}

/// What a check covered, which both forms of its output tell.
struct Extent {
    std::string_view rules;
    std::vector<std::string> checked;
    std::string ran;  ///< on the game's scripts; empty without them
};

Json check_json(const Report& report, const CheckResult& result, const Extent& extent) {
    Json json = to_json(report);
    json.update({{"proofs", proofs_json(result.proofs)},
                 {"rules", extent.rules},
                 {"checked", extent.checked},
                 {"actions", result.actions},
                 {"seconds", result.seconds}});
    if (!extent.ran.empty()) json["ran"] = extent.ran;
    return json;
}

std::string check_text(Report report, const CheckResult& result, const Extent& extent) {
    const std::string proved = proved_phrase(result.proofs);
    std::string summary =
        fmt::format("{}: checked {} under {}\n", tally_text(report),
                    extent.checked.empty() ? result.proofs.empty() ? "nothing" : "ids alone" : listed(extent.checked),
                    extent.rules);
    if (result.actions > 0)
        summary += fmt::format("{}played {} on the core\n", proved.empty() ? "" : proved + ", and ",
                               counted(result.actions, "action"));
    if (!extent.ran.empty()) summary += "ran " + extent.ran + '\n';
    summary += not_checked_text(report, notes_wanted());
    // Those were logged as they were met, with their source lines.
    std::erase_if(report.findings, [](const Finding& finding) {
        return finding.id() == "unreadable-file" || finding.id() == "syntax-slip";
    });
    return findings_text(report, wants_colour(), notes_wanted()) + summary;
}

CheckResult check_with_progress(const LoadedContent& content, const LogHeader& header, const Target* scripts) {
    StatusLine line;
    return check_content(content, header, [&](const std::string& status) { line.show(status); }, scripts);
}

class CheckCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"check", "Lint a mod, and prove each invariant or find a way to break it",
                      "stockade check MyMod"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        target_.declare_game(syntax);
        target_.declare_adapter(syntax);
        syntax.arguments.push_back({"--require-proof", &requires_proof_, "", "Exit with 3 if any proof is left open"});
        reports_.declare(syntax);
        reports_.declare_coverage(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        target_.start(content_);
        if (const std::optional<ExitStatus> status = check_roblox_game(content_, target_, reports_, json))
            return *status;
        ContentPaths paths = content_.paths();
        paths.keep_going = true;
        const LoadedContent content = load_content(paths);
        log_remarks(content);
        for (const Diagnostic& error : content.unreadable) spdlog::error("{}", describe(error, "error"));
        LogHeader header = header_for(content, content_.paths(), content_.rules_for(content));
        const Target target = target_.for_content(content, content_, header);
        const Target* const scripts = target.traits.needs == Needs::game ? &target : nullptr;
        reports_.prepare(header.files);

        const CheckResult result = check_with_progress(content, header, scripts);
        Report report{.command = "check",
                      .findings = result.findings,
                      .unfolded = result.before_folding,
                      .omissions = omissions_of(result, content, scripts)};
        if (target.coverage) report.coverage = target.coverage();
        if (requires_proof_) add_open_proofs(report, result.proofs);
        if (report.findings.empty()) report.passed = {"check"};
        const ExitStatus status = reports_.deliver(report, [&](const Finding& entry) {
            return check_could_find(entry, result, content, header.setup, scripts) ||
                   (requires_proof_ && entry.id() == "open-proof");
        });

        const Extent extent{name_of(header.setup.rules), checked_in(content),
                            scripts != nullptr ? scripts_phrase(result) : ""};
        print_out("{}",
                  json ? pretty_json(check_json(report, result, extent)) + '\n' : check_text(report, result, extent));
        const bool lost_a_file = std::ranges::count(report.findings, "unreadable-file", &Finding::id) > 0;
        return lost_a_file || (!has_types_to_check(content) && scripts == nullptr) ? ExitStatus::bad_input : status;
    }

private:
    ContentArguments content_;
    TargetArguments target_;
    ReportArguments reports_;
    bool requires_proof_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace stockade::cli
