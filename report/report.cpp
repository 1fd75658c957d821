#include "report/report.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "replay/story.hpp"

namespace stockade {
namespace {

fmt::text_style style_of(Severity severity) {
    const auto colour = severity == Severity::error     ? fmt::terminal_color::red
                        : severity == Severity::warning ? fmt::terminal_color::magenta
                                                        : fmt::terminal_color::cyan;
    return fmt::emphasis::bold | fmt::fg(colour);
}

std::string steps_text(const Finding& finding) {
    constexpr std::size_t steps_shown = 40;
    const std::vector<std::string> steps = action_lines(finding.scenario);
    if (steps.empty()) return {};
    std::string text =
        fmt::format("  {}in {}:\n", finding.is_shortest ? "a shortest way, " : "", counted(steps.size(), "step"));
    for (std::size_t step = 0; step < std::min(steps.size(), steps_shown); ++step)
        text += "    " + printable(steps[step]) + '\n';
    return steps.size() > steps_shown ? text + "    ... (`--json` has them all)\n" : text;
}

std::string stack_text(const Finding& finding) {
    constexpr std::size_t frames_shown = 8;
    std::string text;
    for (std::size_t depth = 1; depth < std::min(finding.stack.size(), frames_shown); ++depth) {
        const StackFrame& frame = finding.stack[depth];
        text += printable(fmt::format("  called from {}, {}", frame.function, to_string(frame.where))) + '\n';
    }
    return finding.stack.size() > frames_shown ? text + "  called from ... (`--json` has them all)\n" : text;
}

std::string consequences_text(const Finding& finding) {
    std::map<std::string_view, std::vector<std::string>> parts;
    for (const Finding& each : finding.consequences)
        parts[each.id].push_back(each.part.empty() ? each.type : '"' + each.part + '"');
    std::string text;
    for (const auto& [id, names] : parts)
        text += printable(fmt::format("  it breaks {} on {}", id, listed(names))) + '\n';
    return finding.consequences.empty() ? text : text + steps_text(finding.consequences.front());
}

std::string finding_text(const Finding& finding, bool in_colour) {
    const auto styled = [&](fmt::text_style style, const std::string& text) {
        return in_colour ? fmt::format(style, "{}", text) : text;
    };
    std::string text =
        finding.where.file.empty() ? "" : styled(fmt::emphasis::bold, printable(to_string(finding.where)) + ":") + " ";
    text += styled(style_of(finding.severity), fmt::format("{}:", name_of(finding.severity))) + " ";
    text += printable(fmt::format("{}{}{} [{}]", finding.type, finding.type.empty() ? "" : ": ", finding.message,
                                  finding.id)) +
            '\n';
    text += stack_text(finding);
    if (!finding.fix.empty()) text += "  fix: " + printable(finding.fix) + '\n';
    return text + steps_text(finding) + engine_output_text(finding, 2) + consequences_text(finding);
}

Json findings_json(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) list.push_back(to_json(finding));
    return list;
}

}  // namespace

bool Report::fails() const {
    return std::ranges::any_of(findings, [&](const Finding& finding) { return fails_on(finding); });
}

void Report::sort() {
    std::ranges::stable_sort(findings, {},
                             [](const Finding& one) { return std::tie(one.severity, one.where.file, one.where.line); });
}

std::string identity_text(const Finding& finding) {
    std::string text = finding.id;
    for (const std::string& name : {finding.type, finding.part}) text += name.empty() ? "" : " " + name;
    return text;
}

std::string findings_text(const Report& report, bool in_colour, Notes notes) {
    std::string text;
    const auto is_folded = [&](const Finding& finding) {
        return notes == Notes::folded && finding.severity == Severity::note && !report.fails_on(finding);
    };
    std::set<std::string_view> told;
    for (const Finding& finding : report.findings) {
        if (!is_folded(finding)) text += finding_text(finding, in_colour);
        if (!is_folded(finding) || !told.insert(finding.id).second) continue;
        const auto more =
            std::ranges::count_if(report.findings,
                                  [&](const Finding& other) { return is_folded(other) && other.id == finding.id; }) -
            1;
        text += finding_text(
            {finding.id, finding.severity, finding.type, finding.part, finding.where,
             finding.message + (more > 0 ? fmt::format(" (and {} more like it, which -v lists)", more) : "")},
            in_colour);
    }
    for (const Finding& entry : report.stale) {
        text += fmt::format(
            "note: the baseline accepts \"{}\", which was not found\n  fix: remove it, or run with --update-baseline\n",
            printable(identity_text(entry)));
    }
    return text;
}

std::string tally_text(const Report& report) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count = std::ranges::count(report.findings, severity, &Finding::severity);
        if (count > 0) counts.push_back(counted(count, name_of(severity)));
    }
    if (counts.empty()) counts.emplace_back(report.accepted.empty() ? "no findings" : "no new findings");
    if (!report.accepted.empty()) counts.push_back(fmt::format("{} accepted by the baseline", report.accepted.size()));
    return fmt::format("{}", fmt::join(counts, ", "));
}

Json to_json(const Finding& finding) {
    Json json = {{"id", finding.id},           {"severity", name_of(finding.severity)},
                 {"type", finding.type},       {"part", finding.part},
                 {"file", finding.where.file}, {"line", finding.where.line},
                 {"message", finding.message}, {"fix", finding.fix}};
    if (!finding.scenario.empty()) json["scenario"] = finding.scenario;
    if (!finding.consequences.empty()) json["consequences"] = findings_json(finding.consequences);
    if (!finding.engine_output.empty()) json["engine_output"] = finding.engine_output;
    for (const StackFrame& frame : finding.stack) {
        json["stack"].push_back({{"function", frame.function}, {"file", frame.where.file}, {"line", frame.where.line}});
    }
    if (finding.is_shortest) json["shortest"] = true;
    return json;
}

Json to_json(const Report& report) {
    Json json = {{"findings", findings_json(report.findings)}};
    if (!report.accepted.empty()) json["accepted"] = findings_json(report.accepted);
    if (!report.not_checked.empty()) json["not_checked"] = report.not_checked;

    for (const Finding& entry : report.stale)
        json["stale"].push_back({{"id", entry.id}, {"type", entry.type}, {"part", entry.part}});
    return json;
}

}  // namespace stockade
