#include "replay/admin_log/report.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::array<std::string_view, 10> deed_phrases = {
    "placed the kit",    "built",        "dismantled",     "folded it", "repaired",
    "struck to destroy", "mounted wire", "unmounted wire", "raised",    "lowered"};

double in_decimetre_steps(float metres) { return std::round(static_cast<double>(metres) * 10) / 10; }

std::string ending_of(const History& history) {
    if (history.lines.empty()) return "No line about it could be applied.";
    const Happening& last = history.lines.back();
    const std::string when = format_time(last.origin.time);
    if (history.is_gone) return fmt::format("Gone since {}.", when);
    const bool is_shelter = last.part != PartIndex::none && !(*history.type)[last.part].shelter.empty();
    const std::string state = is_shelter                 ? "a finished shelter"
                              : history.standing.empty() ? "an empty site"
                                                         : list_of(history.standing, *history.type);
    return fmt::format("Last confirmed {}: {}.\n  Raids and despawns are not logged, so it may have changed since.",
                       when, printable(state));
}

}  // namespace

// Words

std::string Report::place_of(const Origin& origin) const {
    if (sources_.files.size() == 1) return fmt::format("line {}", origin.line);
    return fmt::format("{}:{}", sources_.files[origin.file], origin.line);
}

std::string Report::deed_of(const Happening& happening, const StructureType& type) const {
    const Meaning& meaning = *happening.meaning;
    std::string deed(deed_phrases[index_of(meaning.deed)]);
    if (!meaning.flag.empty()) (deed += ' ') += meaning.flag;
    if (happening.part != PartIndex::none) (deed += ' ') += type.spec_of(happening.part).name;
    if (meaning.tool != ToolIndex::none) (deed += " with ") += content_[meaning.tool].name;
    return deed;
}

std::string Report::label_of(const Remark& remark) const {
    return remark.site == SiteIndex::none ? "" : name_of(remark.site, *chronicle_.histories.at(remark.site).type);
}

// Text

void Report::append_happening(std::string& text, const Happening& happening, const StructureType& type) const {
    const auto add = [&](std::string_view opening, const std::string& rest) {
        ((text += opening) += printable(rest)) += '\n';
    };
    if (!happening.added.empty()) add("      inferred: it already had ", list_of(happening.added, type));
    if (!happening.removed.empty()) add("      inferred: a raid took ", list_of(happening.removed, type));
    const std::string_view who = sources_[happening.origin.person].name();
    add("  ", fmt::format("{}  {} {} ({})", format_time(happening.origin.time), who.empty() ? "someone" : who,
                          deed_of(happening, type), place_of(happening.origin)));
    for (const Rival& rival : happening.rivals) add("      ambiguous: it may have been ", name_of(rival, content_));
}

std::string Report::history_text(SiteIndex site, const History& history) const {
    const StructureType& type = *history.type;
    std::string text = printable(fmt::format("{}: {}", name_of(site, type), type.spec->name));
    if (history.centre) text += fmt::format(" near {:.0f},{:.0f}", history.centre->east, history.centre->north);
    if (!history.was_placed) text += history.is_in_log ? ", taken to predate the log" : ", known only by its flag";
    text += '\n';
    for (std::size_t index = 0; index < history.lines.size(); ++index) {
        if (index == first_lines_kept && history.lines_left_out > 0) {
            text += fmt::format("  ... {} more, which the written log has\n", counted(history.lines_left_out, "line"));
        }
        append_happening(text, history.lines[index], type);
    }
    return ((text += "  ") += ending_of(history)) += "\n\n";
}

std::string Report::remarks_text(std::string_view title, const Remarks& remarks) const {
    if (remarks.count == 0) return "";
    std::string text = fmt::format("{}\n", title);
    for (const Remark& remark : remarks.first) {
        const std::string label = label_of(remark);
        const std::string_view who = sources_[remark.origin.person].name();
        text += printable(fmt::format("  {}  {}{}{}{} {} ({})", format_time(remark.origin.time), label,
                                      label.empty() ? "" : ": ", who.empty() ? "someone" : who,
                                      remark.concern == Concern::unexplained ? ":" : "", remark.text,
                                      place_of(remark.origin)));
        text += '\n';
    }
    if (remarks.count > remarks.first.size()) {
        text += fmt::format("  ... {} more; narrow the import to see them\n", remarks.count - remarks.first.size());
    }
    return text + '\n';
}

std::string Report::summary_text() const {
    std::string text = fmt::format("{} of {}: {} applied, {} ambiguous, {} unexplained\n",
                                   counted(chronicle_.building_lines(), "building line"), sources_.lines,
                                   chronicle_.applied, chronicle_.ambiguous, chronicle_.unexplained.count);
    text +=
        fmt::format("{}, {} taken to predate the log; {} inferred\n", counted(chronicle_.histories.size(), "structure"),
                    chronicle_.predating_structures(), counted(chronicle_.raids, "raid"));
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < inference_names.size(); ++kind) {
        const std::uint64_t count = chronicle_.inferred_actions[kind];
        if (count > 0) kinds.push_back(fmt::format("{} {}", inference_names[kind], count));
    }
    if (!kinds.empty()) text += fmt::format("inferred actions: {}\n", fmt::join(kinds, ", "));
    if (chronicle_.unknown_names.empty()) return text;
    return text +
           printable(fmt::format("unknown names, read from their context (mods need --content): {}",
                                 fmt::join(chronicle_.unknown_names, ", "))) +
           '\n';
}

void Report::write_text(const std::function<void(std::string_view)>& write) const {
    for (const auto& [site, history] : chronicle_.histories) write(history_text(site, history));
    write(remarks_text("Unexplained", chronicle_.unexplained));
    write(remarks_text("Worth a look", chronicle_.notices));
    write(summary_text());
}

// JSON

Json Report::json_of(const Origin& origin) const {
    const Person& person = sources_[origin.person];
    return {{"file", sources_.files[origin.file]},
            {"line", origin.line},
            {"time", format_time(origin.time)},
            {"player", person.name()},
            {"player_id", person.id}};
}

Json Report::json_of(const History& history) const {
    const StructureType& type = *history.type;
    Json lines = Json::array();
    for (const Happening& happening : history.lines) {
        Json rivals = Json::array();
        for (const Rival& rival : happening.rivals) rivals.push_back(name_of(rival, content_));
        Json line = json_of(happening.origin);
        line["did"] = deed_of(happening, type);
        line["inferred_built"] = type.names_of(happening.added);
        line["inferred_raided"] = type.names_of(happening.removed);
        line["alternatives"] = std::move(rivals);
        lines.push_back(std::move(line));
    }
    Json position;
    if (history.centre) {
        position = std::array{in_decimetre_steps(history.centre->east), in_decimetre_steps(history.centre->north)};
    }
    Json json = {{"type", type.spec->name},
                 {"position", position},
                 {"predates", !history.was_placed},
                 {"gone", history.is_gone},
                 {"lines_left_out", history.lines_left_out}};
    json["lines"] = std::move(lines);
    return json;
}

Json Report::json_of(const Remarks& remarks) const {
    Json list = Json::array();
    for (const Remark& remark : remarks.first) {
        Json& entry = list.emplace_back(json_of(remark.origin));
        entry["id"] = concern_names[index_of(remark.concern)];
        entry["structure"] = remark.site == SiteIndex::none ? Json() : Json(label_of(remark));
        entry["message"] = remark.text;
    }
    return list;
}

void Report::add_to(Json& json) const {
    json["lines"] = {{"total", sources_.lines},
                     {"building", chronicle_.building_lines()},
                     {"applied", chronicle_.applied},
                     {"ambiguous", chronicle_.ambiguous},
                     {"unexplained", chronicle_.unexplained.count}};
    Json actions = Json::object();
    for (std::size_t kind = 0; kind < inference_names.size(); ++kind) {
        actions[inference_names[kind]] = chronicle_.inferred_actions[kind];
    }
    json["inferred"] = {
        {"structures", chronicle_.predating_structures()}, {"raids", chronicle_.raids}, {"actions", actions}};
    json["unexplained"] = json_of(chronicle_.unexplained);
    json["notices"] = json_of(chronicle_.notices);
    json["unknown_names"] = chronicle_.unknown_names;
    Json histories = Json::array();
    for (const auto& [site, history] : chronicle_.histories) {
        histories.emplace_back(json_of(history))["structure"] = name_of(site, *history.type);
    }
    json["histories"] = std::move(histories);
}

}  // namespace stockade::admin_log
