#include "report/report.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "replay/replay_json.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "replay/story.hpp"
#include "report/coverage_report.hpp"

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
    std::string text = finding.locals.empty() ? "" : "  with " + printable(locals_text(finding)) + '\n';
    for (std::size_t depth = 1; depth < std::min(finding.stack.size(), frames_shown); ++depth) {
        const StackFrame& frame = finding.stack[depth];
        text += printable(fmt::format("  called from {}, {}", frame.function, to_string(frame.where))) + '\n';
    }
    return finding.stack.size() > frames_shown ? text + "  called from ... (`--json` has them all)\n" : text;
}

std::string consequences_text(const Finding& finding) {
    std::map<std::string_view, std::vector<std::string>> parts;
    for (const Finding& each : finding.consequences)
        parts[each.id()].push_back(each.subject.name.empty() ? each.subject.type : '"' + each.subject.name + '"');
    std::string text;
    for (const auto& [id, names] : parts)
        text += printable(fmt::format("  it breaks {} on {}", id, listed(names))) + '\n';
    return finding.consequences.empty() ? text : text + steps_text(finding.consequences.front());
}

std::string finding_text(const Finding& finding, bool in_colour) {
    STOCKADE_ASSERT(!finding.is_gap());
    const auto styled = [&](fmt::text_style style, const std::string& text) {
        return in_colour ? fmt::format(style, "{}", text) : text;
    };
    std::string text =
        finding.where.file.empty() ? "" : styled(fmt::emphasis::bold, printable(to_string(finding.where)) + ":") + " ";
    text += styled(style_of(finding.severity()), fmt::format("{}:", name_of(finding.severity()))) + " ";
    text += printable(fmt::format("{}{}{} [{}]", finding.subject.type, finding.subject.type.empty() ? "" : ": ",
                                  finding.text(), finding.id())) +
            '\n';
    text += stack_text(finding);
    if (!finding.advice().empty()) text += "  fix: " + printable(finding.advice()) + '\n';
    return text + steps_text(finding) + engine_output_text(finding, 2) + consequences_text(finding);
}

std::string gap_text(const Finding& gap) {
    STOCKADE_ASSERT(gap.is_gap());
    return fmt::format("{}{}; {}", gap.text(), gap.where.line == 0 ? "" : " (" + to_string(gap.where) + ')',
                       gap.advice());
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

bool Report::has_gaps() const { return std::ranges::any_of(findings, &Finding::is_gap); }

void Report::add_once(Finding finding) {
    const auto is_the_same = [&](const Finding& other) { return other.has_identity_of(finding); };
    if (std::ranges::none_of(findings, is_the_same) && std::ranges::none_of(accepted, is_the_same))
        findings.push_back(std::move(finding));
}

void Report::add_gaps_behind_findings() {
    std::vector<Finding> behind;
    for (const Finding& finding : findings) {
        if (std::optional<Finding> each = gap_behind(finding)) behind.push_back(std::move(*each));
    }
    for (Finding& each : behind) add_once(std::move(each));
}

void Report::sort() {
    std::ranges::stable_sort(findings, {}, [](const Finding& one) {
        return std::tuple(one.is_gap(), one.severity(), std::string_view(one.where.file), one.where.line);
    });
}

std::string findings_text(const Report& report, bool in_colour, Notes notes) {
    std::string text;
    const auto is_folded = [&](const Finding& finding) {
        return notes == Notes::folded && finding.severity() == Severity::note && !report.fails_on(finding);
    };
    std::set<const Rule*> told;
    for (const Finding& finding : report.findings) {
        if (finding.is_gap()) continue;
        if (!is_folded(finding)) text += finding_text(finding, in_colour);
        if (!is_folded(finding) || !told.insert(finding.rule).second) continue;
        const auto more =
            std::ranges::count_if(
                report.findings, [&](const Finding& other) { return is_folded(other) && other.rule == finding.rule; }) -
            1;
        Finding line{finding.rule, finding.subject, finding.where, finding.text(), "", {{.at_most = Severity::note}}};
        if (more > 0)
            line.qualifiers.push_back(
                {Qualifier::Kind::aside, fmt::format("and {} more like it, which -v lists", more)});
        text += finding_text(line, in_colour);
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
        const auto count = std::ranges::count_if(
            report.findings, [&](const Finding& each) { return !each.is_gap() && each.severity() == severity; });
        if (count > 0) counts.push_back(counted(count, name_of(severity)));
    }
    if (counts.empty()) counts.emplace_back(report.accepted.empty() ? "no findings" : "no new findings");
    if (!report.accepted.empty()) counts.push_back(fmt::format("{} accepted by the baseline", report.accepted.size()));
    return fmt::format("{}{}", report.has_gaps() && !report.fails() ? "inconclusive, with " : "",
                       fmt::join(counts, ", "));
}

std::string not_checked_text(const Report& report, Notes notes) {
    constexpr std::size_t lines_for_an_id = 3;
    std::string text;
    const auto add_line = [&](const std::string& phrase) {
        text += "not checked: " + printable(with_portable_paths(phrase)) + '\n';
    };
    if (report.coverage) text += coverage_text(*report.coverage, notes == Notes::in_full);
    std::map<std::string_view, std::size_t> counts;
    for (const Finding& each : report.findings) {
        if (!each.is_gap() || (++counts[each.id()] > lines_for_an_id && notes == Notes::folded)) continue;
        add_line(fmt::format("{} [{}]", gap_text(each), each.id()));
    }
    for (const auto& [id, count] : counts) {
        if (count > lines_for_an_id && notes == Notes::folded)
            add_line(fmt::format("{} more, which -v lists [{}]", count - lines_for_an_id, id));
    }
    if (!report.unjudged.empty())
        add_line(fmt::format("{}, since play gave {} nothing to judge", listed(report.unjudged, report.unjudged.size()),
                             report.unjudged.size() == 1 ? "it" : "them"));
    for (const std::string& phrase : report.omissions) add_line(phrase);
    return text;
}

Json to_json(const Finding& finding) {
    Json json = {{"id", finding.id()},
                 {"severity", name_of(finding.severity())},
                 {"type", finding.subject.type},
                 {"part", with_portable_paths(finding.subject.name)},
                 {"file", with_portable_paths(finding.where.file)},
                 {"line", finding.where.line},
                 {"message", (finding.is_gap() ? "not checked: " : "") + with_portable_paths(finding.text())},
                 {"fix", with_portable_paths(finding.advice())}};
    if (!finding.subject.cause.empty()) json["cause"] = finding.subject.cause;
    if (!finding.scenario.empty()) json["scenario"] = finding.scenario;
    if (!finding.consequences.empty()) json["consequences"] = findings_json(finding.consequences);
    if (!finding.engine_output.empty()) json["engine_output"] = with_portable_paths(finding.engine_output);
    add_script_state(json, finding);
    if (finding.is_shortest) json["shortest"] = true;
    return json;
}

Json to_json(const Report& report) {
    Json json = {{"findings", findings_json(report.findings)}, {"not_checked", report.unjudged}};
    for (const Finding& each : report.findings) {
        if (each.is_gap()) json["not_checked"].push_back(with_portable_paths(gap_text(each)));
    }
    for (const std::string& phrase : report.omissions) json["not_checked"].push_back(with_portable_paths(phrase));
    if (report.coverage) add_coverage(json, *report.coverage);
    if (!report.accepted.empty()) json["accepted"] = findings_json(report.accepted);
    for (const Finding& entry : report.stale) {
        json["stale"].push_back({{"id", entry.id()}, {"type", entry.subject.type}, {"part", entry.subject.name}});
        if (!entry.subject.cause.empty()) json["stale"].back()["cause"] = entry.subject.cause;
    }
    return json;
}

}  // namespace stockade
