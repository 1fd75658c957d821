#include "replay/admin_log/report.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

using RowKind = AccountRow::Kind;

std::string title_of(const History& history, const Redactor& redactor) {
    const std::string type = history.type_name(redactor);
    std::string title = history.name(redactor) + ": " + (type.empty() ? "an unnamed structure" : type);
    if (history.centre) {
        const Point centre = redactor.place(*history.centre);
        title += fmt::format(" near {},{}", std::lrint(centre.east), std::lrint(centre.north));
    }
    if (history.type == nullptr) return title + ", with no config";
    if (history.was_placed) return title;
    return title + (history.is_in_log || history.is_gone ? ", taken to predate the log" : ", known only by its flag");
}

std::vector<std::string> ending_of(const History& history) {
    if (history.lines.empty()) return {"No line about it could be applied."};
    const HistoryLine& last = history.lines.back();
    const std::string when = format_time(last.origin.time);
    if (history.is_gone) return {fmt::format("Gone since {}.", when)};
    if (history.type == nullptr) {
        const std::string near = history.centre ? fmt::format(" within {} m", reach) : "";
        return {fmt::format("What stands is not known, and these lines may be about several such structures{}.", near)};
    }
    const bool is_shelter = last.part != PartIndex::none && !(*history.type)[last.part].shelter.empty();
    const std::string state = is_shelter                 ? "a finished shelter"
                              : history.standing.empty() ? "an empty site"
                                                         : list_of(history.standing, *history.type);
    return {fmt::format("Last confirmed {}: {}.", when, state),
            "Raids and despawns are not logged, so it may have changed since."};
}

AccountRow error_row(const Incident& incident, const Redactor& redactor) {
    const ScriptError error = redactor.error(*incident.error);
    const std::uint64_t repeats = error.repeats + incident.later_repeats;
    return {.kind = RowKind::error,
            .step = incident.step,
            .time = error.time ? format_time(*error.time) : "no time is logged",
            .text = summary_of(error) + (repeats > 0 ? fmt::format(", {} times", repeats + 1) : ""),
            .source = fmt::format("{}:{}", error.file, error.line)};
}

AccountRow error_row_in_history(const Incident& incident, const Redactor& redactor) {
    STOCKADE_ASSERT(!incident.beside.empty() && !incident.error->stack.empty());
    AccountRow row = error_row(incident, redactor);
    row.text = "script error: " + row.text;
    row.details = {"at " + redactor.error(*incident.error).stack.front()};
    if (const std::size_t others = incident.beside.size() - 1; others > 0)
        row.details.push_back(fmt::format("it may be from work on {}", counted(others, "other structure")));
    return row;
}

}  // namespace

std::string Report::label_of(SiteIndex site) const {
    return site == SiteIndex::none ? "" : chronicle_.histories.at(site).name(redactor_);
}

std::string Report::source_of(const Origin& origin) const {
    return sources_.files.size() == 1 ? fmt::format("line {}", origin.line)
                                      : fmt::format("{}:{}", redactor_.file(origin.file), origin.line);
}

std::string Report::message_of(const Remark& remark) const {
    if (!remark.quoted_name) return remark.text;
    const std::string_view name = redactor_.quote(*remark.quoted_name);
    return fmt::format("{} \"{}\"; if it is a mod's, give the mod with --content", remark.text,
                       name == *remark.quoted_name ? name : "...");
}

std::vector<std::string_view> Report::unknown_names() const {
    std::vector<std::string_view> names;
    for (const std::string& name : chronicle_.unknown_names) {
        if (!redactor_.quote(name).empty()) names.emplace_back(name);
    }
    return names;
}

AccountRow Report::row_of(RowKind kind, const Origin& origin, std::uint64_t step, std::string text) const {
    const bool is_known = origin.person != PersonIndex::nobody;
    const std::string id = redactor_.id(origin.person);
    return {.kind = kind,
            .step = step,
            .time = format_time(origin.time),
            .player = is_known || kind == RowKind::unexplained ? redactor_.player(origin) : "someone",
            .player_id = is_real_id(id) ? id : "",
            .text = std::move(text),
            .source = source_of(origin)};
}

void Report::add_rows(std::vector<AccountRow>& rows, const HistoryLine& history_line, const History& history) const {
    if (!history_line.added.empty())
        rows.push_back(
            {.kind = RowKind::inferred, .text = "it already had " + list_of(history_line.added, *history.type)});
    if (!history_line.removed.empty()) {
        rows.push_back({.kind = RowKind::inferred,
                        .step = history_line.raid_step,
                        .time = span_of(history_line.raided_after, history_line.origin.time),
                        .text = "a raid took " + list_of(history_line.removed, *history.type)});
    }
    AccountRow& row = rows.emplace_back(row_of(
        history_line.alternatives.empty() ? RowKind::logged : RowKind::ambiguous, history_line.origin,
        history_line.step, deed_of(*history_line.meaning, history.type, history_line.part, content_, redactor_)));
    for (const Alternative& alternative : history_line.alternatives)
        row.details.push_back("ambiguous: it may have been " + name_of(alternative, content_));
    if (history_line.echo_line != 0)
        row.details.push_back(fmt::format("line {} says the same", history_line.echo_line));
}

AccountSection Report::section_of(const History& history) const {
    AccountSection section{.title = title_of(history, redactor_),
                           .closing = ending_of(history),
                           .structure = history.name(redactor_),
                           .type = history.type_name(redactor_)};
    if (history.centre) {
        const Point centre = redactor_.place(*history.centre);
        section.position = {in_millimetres(centre.east), in_millimetres(centre.north)};
    }
    if (history.is_gone && !history.lines.empty()) section.gone_since = history.lines.back().step;

    auto incident = history.incidents.begin();
    const auto add_errors_before = [&](std::uint64_t step) {
        for (; incident != history.incidents.end() && chronicle_.incidents[*incident].step < step; ++incident)
            section.rows.push_back(error_row_in_history(chronicle_.incidents[*incident], redactor_));
    };
    for (std::size_t index = 0; index < history.lines.size(); ++index) {
        if (index == first_lines_kept && history.lines_left_out > 0) {
            section.rows.push_back(
                {.kind = RowKind::gap,
                 .text = counted(history.lines_left_out, "line") + " more, which a log written with -o has"});
        }
        add_errors_before(history.lines[index].step);
        add_rows(section.rows, history.lines[index], history);
    }
    add_errors_before(UINT64_MAX);
    return section;
}

AccountSection Report::section_of(std::string title, const Remarks& remarks) const {
    AccountSection section{.title = std::move(title)};
    for (const Remark& remark : remarks.first) {
        const RowKind kind = remark.concern == Concern::unexplained ? RowKind::unexplained : RowKind::notice;
        section.rows.emplace_back(row_of(kind, remark.origin, remark.step, message_of(remark))).structure =
            label_of(remark.site);
    }
    if (const std::uint64_t more = remarks.count - remarks.first.size(); more > 0)
        section.rows.push_back(
            {.kind = RowKind::gap, .text = fmt::format("{} more; narrow the import to see them", more)});
    return section;
}

AccountSection Report::script_errors_section() const {
    AccountSection section{.title = chronicle_.script_errors->keeps_all() ? "Script errors"
                                                                          : "Script errors in building code"};
    for (const Incident& incident : chronicle_.distinct_incidents()) {
        AccountRow& row = section.rows.emplace_back(error_row(incident, redactor_));
        if (incident.beside.size() == 1) row.structure = label_of(incident.beside.front().site);
        for (const auto& [site, history_line] : incident.beside) {
            const History& history = chronicle_.histories.at(site);
            const AccountRow line =
                row_of(RowKind::logged, history_line->origin, history_line->step,
                       deed_of(*history_line->meaning, history.type, history_line->part, content_, redactor_));
            row.details.push_back(
                fmt::format("beside {}  {}: {} {}", line.time, label_of(site), line.player, line.text));
        }
        const ScriptError error = redactor_.error(*incident.error);
        for (const std::string& frame : error.stack) row.details.push_back("at " + frame);
    }
    if (chronicle_.script_errors->is_cut_short())
        section.rows.push_back({.kind = RowKind::gap, .text = "there are more; give fewer script logs to see them"});
    if (std::ranges::any_of(chronicle_.incidents, [](const Incident& each) { return !each.error->stack.empty(); }))
        section.closing.emplace_back("`stockade reproduce` searches for the steps behind each.");
    return section;
}

/// Only the admin is told which alias is who.
AccountSection Report::players_section() const {
    AccountSection section{.title = "Players"};
    for (const PersonIndex index : chronicle_.people) {
        const Person& person = sources_.people[index];
        STOCKADE_ASSERT(!person.names.empty());
        const std::string id = is_real_id(redactor_.id(index)) ? "  id=" + person.id : "";
        const std::string first_name = redactor_.player(person.names.front().first_line);
        if (redactor_.disclosure() == Disclosure::everything)
            section.closing.push_back(fmt::format("{} is {}{}", alias_of(person), first_name, id));
        for (const Person::Name& name : std::span(person.names).subspan(1)) {
            const bool is_hidden = redactor_.disclosure() == Disclosure::aliases;
            section.closing.push_back(fmt::format("{} changed name{} by {} ({}){}", first_name,
                                                  is_hidden ? "" : " to " + name.text,
                                                  format_time(name.first_line.time), source_of(name.first_line), id));
        }
    }
    return section;
}

AccountSection Report::summary() const {
    std::vector<std::string> lines = {
        fmt::format("{} of {}: {} applied, {} ambiguous, {} unexplained",
                    counted(chronicle_.building_lines(), "building line"), sources_.lines, chronicle_.applied,
                    chronicle_.ambiguous, chronicle_.unexplained.count),
        fmt::format("{}, {} taken to predate the log; {} inferred", counted(chronicle_.histories.size(), "structure"),
                    chronicle_.predating_structures(), counted(chronicle_.raids, "raid"))};
    const auto add_list = [&](std::string_view opening, const auto& items) {
        if (!items.empty()) lines.push_back(fmt::format("{}: {}", opening, fmt::join(items, ", ")));
    };
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < inference_names.size(); ++kind) {
        const std::uint64_t count = chronicle_.inferred_actions[kind];
        if (count > 0) kinds.push_back(fmt::format("{} {}", inference_names[kind], count));
    }
    add_list("inferred actions", kinds);

    if (chronicle_.without_config > 0) {
        // What names no structure may come from a version of the game that is newer than ours.
        const bool may_be_mods = std::ranges::any_of(chronicle_.histories, [](const auto& entry) {
            return entry.second.type == nullptr && !entry.second.written_type.empty();
        });
        lines.push_back(fmt::format("told but neither checked nor replayed, for lack of a config{}: {}",
                                    may_be_mods ? " (mods need --content)" : "",
                                    counted(chronicle_.without_config, "line")));
    }
    if (chronicle_.unknown_shapes > 0) {
        lines.push_back(fmt::format("of unknown shape, and not copied (--patterns describes a mod's lines): {}",
                                    counted(chronicle_.unknown_shapes, "line")));
    }
    add_list("unknown names, read from their context (mods need --content)", unknown_names());
    if (const std::uint64_t files = chronicle_.script_errors->files(); files > 0) {
        lines.push_back(fmt::format("{}{}, from {}", counted(chronicle_.distinct_incidents().size(), "script error"),
                                    chronicle_.script_errors->keeps_all() ? "" : " in building code",
                                    counted(files, "script log")));
    }
    std::vector<std::string> passed_over;
    passed_over.reserve(sources_.passed_over.size());
    for (const std::uint32_t file : sources_.passed_over)
        passed_over.push_back(std::filesystem::path(redactor_.file(file)).filename().string());
    add_list("passed over, with no line of an admin log", passed_over);
    return {.closing = std::move(lines)};
}

void Report::tell(const AccountReceiver& receiver) const {
    for (const auto& [site, history] : chronicle_.histories) receiver(section_of(history));
    for (const AccountSection& section : {section_of("Unexplained", chronicle_.unexplained), script_errors_section(),
                                          section_of("Worth a look", chronicle_.notices), players_section()}) {
        if (!section.rows.empty() || !section.closing.empty()) receiver(section);
    }
    receiver(summary());
}

}  // namespace stockade::admin_log
