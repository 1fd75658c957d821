#include "report/replay_findings.hpp"

#include <fmt/core.h>

namespace stockade {

void add_replay(Report& report, const Replay& replay, const std::string& log) {
    if (replay.passed() && replay.gaps().empty()) report.passed.push_back(log);
    for (const Violation& violation : replay.violations()) {
        if (replay.is_expected(violation)) continue;
        Finding finding = violation.finding;
        // What is wrong with a mod before any step is the same for each of its logs.
        if (finding.rule->kind == Rule::Kind::lint) {
            report.add_once(std::move(finding));
            continue;
        }
        finding.qualifiers.push_back({Qualifier::Kind::aside, fmt::format("step {} of {}", violation.step, log)});
        if (finding.where.file.empty()) finding.where = {log};
        report.findings.push_back(std::move(finding));
    }
    for (const auto& [expectation, message, step] : replay.failed_expectations()) {
        report.findings.push_back({rule("failed-expectation"), Subject::file(to_string(expectation.where)),
                                   expectation.where, message, "correct the content, or the expectation"});
    }
    if (const auto& divergence = replay.divergence()) {
        report.findings.push_back({rule("differs-from-recording"),
                                   Subject::file(log),
                                   {log},
                                   fmt::format("step {}: {}", divergence->step, divergence->message),
                                   "if the change is meant, write the log afresh with --record"});
    }
    for (const Finding& each : replay.gaps()) report.add_once(each);
    for (const std::string& phrase : replay.game().omissions())
        report.omissions.push_back(fmt::format("{} ({})", phrase, log));
}

void add_unreadable_log(Report& report, const InputError& error, const std::string& log) {
    const Diagnostic& diagnostic = error.diagnostic();
    report.findings.push_back(
        {rule("unreadable-log"), Subject::file(log), diagnostic.where, diagnostic.cause, diagnostic.fix});
}

}  // namespace stockade
