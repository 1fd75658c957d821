#include "replay/story.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

std::string violation_text(const Violation& violation, const Labels& labels) {
    const Finding& finding = violation.finding;
    const std::string where = finding.where.file.empty() ? "" : to_string(finding.where) + ": ";
    std::string text = fmt::format("       ! {} at step {}: {}\n", finding.id(), violation.step,
                                   printable(violation_message(violation, labels)));
    for (const StackFrame& frame : finding.stack) {
        text += printable(fmt::format("         in {}, {}", frame.function, to_string(frame.where))) + '\n';
    }
    if (!finding.locals.empty()) text += "         with " + printable(locals_text(finding)) + '\n';
    if (!finding.advice().empty()) text += fmt::format("         fix: {}\n", printable(where + finding.advice()));
    return text + engine_output_text(finding, 9);
}

std::string failure_text(const FailedExpectation& failure) {
    return fmt::format("       ! {}\n", printable(to_string(failure.expectation.where) + ": " + failure.message));
}

}  // namespace

std::string violation_message(const Violation& violation, const Labels& labels) {
    const Finding& finding = violation.finding;
    if (!violation.label || finding.subject.type.empty()) return finding.text();
    return fmt::format("{} ({}): {}", labels[*violation.label], finding.subject.type, finding.text());
}

std::string engine_output_text(const Finding& finding, std::size_t indent) {
    constexpr std::size_t lines_shown = 12;
    std::vector<std::string> lines;
    for (const std::string_view piece : split(finding.engine_output, '\n')) {
        std::string line(piece);
        std::erase(line, '\r');
        std::ranges::replace(line, '\t', ' ');
        if (!line.empty()) lines.push_back(printable(line));
    }
    if (lines.empty()) return {};
    const std::string margin(indent, ' ');
    std::string text = margin + "the engine's last output:\n";
    for (const std::string& line : std::span(lines).last(std::min(lines.size(), lines_shown)))
        text += fmt::format("{}  | {}\n", margin, line);
    return text;
}

std::string Storyteller::tell_step(const StepResult& result) {
    STOCKADE_ASSERT(replay_.steps() > 0);
    const Step& step = replay_.step();
    std::string details(result.outcome == Outcome::refused ? result.reason() : "");
    const std::string changes = replay_.game().describe_changes(step.action);
    details += (details.empty() || changes.empty() ? "" : "; ") + changes;
    std::string outcome =
        (result.is_accepted() ? "ok" : outcome_text(result.outcome)) + (details.empty() ? "" : ": " + details);
    if (step.annotation) outcome += "  # " + annotation_text(*step.annotation);
    const std::string action = action_text(step.action, *replay_.header().setup.content, replay_.labels());
    return fmt::format("{:>5}  {:<40} {}\n", replay_.steps(), action, printable(outcome)) + tell_news();
}

std::string Storyteller::tell_news() {
    STOCKADE_ASSERT(violations_told_ <= replay_.violations().size());
    std::string news;
    for (const Violation& violation :
         replay_.violations().subspan(std::exchange(violations_told_, replay_.violations().size()))) {
        news += violation_text(violation, replay_.labels());
    }
    const auto failures = replay_.failed_expectations();
    for (const FailedExpectation& failure : failures.subspan(std::exchange(failures_told_, failures.size()))) {
        news += failure_text(failure);
    }
    if (replay_.divergence() && !std::exchange(divergence_told_, true)) {
        news += fmt::format("       ! step {} differs from the recording: {}\n", replay_.divergence()->step,
                            printable(replay_.divergence()->message));
    }
    return news;
}

std::string Storyteller::tell_summary() const {
    const auto expected =
        std::ranges::count_if(replay_.violations(), [&](const Violation& one) { return replay_.is_expected(one); });
    std::string text = fmt::format("{}: {} {}, {} refused, {}",
                                   !replay_.passed()        ? "FAILED"
                                   : replay_.gaps().empty() ? "passed"
                                                            : "inconclusive",
                                   counted(replay_.steps(), "step"), replay_.place(), replay_.refusals(),
                                   counted(replay_.violations().size(), "violation"));
    if (expected > 0) text += fmt::format(" ({} expected)", expected);
    if (!replay_.failed_expectations().empty())
        text += ", " + counted(replay_.failed_expectations().size(), "failed expectation");
    if (replay_.divergence()) text += fmt::format(", differs from step {}", replay_.divergence()->step);
    if (const World* const world = replay_.game().state().world()) text += fmt::format(", hash {:016x}", world->hash());
    return text + '\n';
}

}  // namespace stockade
