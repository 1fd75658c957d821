#include "report/replay_findings.hpp"

#include <fmt/core.h>

namespace stockade {

void add_replay(Report& report, const Playback& replay, const std::string& log) {
    if (replay.passed()) report.passed.push_back(log);
    for (const Violation& violation : replay.violations()) {
        if (replay.is_expected(violation)) continue;
        Finding& finding = report.findings.emplace_back(violation.finding);
        finding.message += fmt::format(" (step {} of {})", violation.step, log);
        if (finding.where.file.empty()) finding.where = {log};
    }
    for (const auto& [expectation, message, step] : replay.failed_expectations()) {
        const SourceLocation& where = expectation.where;
        report.findings.push_back({.id = "failed-expectation",
                                   .part = to_string(where),
                                   .where = where,
                                   .message = message,
                                   .fix = "correct the content, or the expectation"});
    }
    if (const auto& divergence = replay.divergence()) {
        report.findings.push_back({.id = "differs-from-recording",
                                   .part = log,
                                   .where = {log},
                                   .message = fmt::format("step {}: {}", divergence->step, divergence->message),
                                   .fix = "if the change is meant, write the log afresh with --record"});
    }
}

void add_unreadable_log(Report& report, const InputError& error, const std::string& log) {
    const Diagnostic& diagnostic = error.diagnostic();
    report.findings.push_back({.id = "unreadable-log",
                               .part = log,
                               .where = diagnostic.where,
                               .message = diagnostic.cause,
                               .fix = diagnostic.fix});
}

}  // namespace stockade
