#include <array>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "replay/admin_log/report.hpp"

namespace stockade::admin_log {

Json Report::json_of(const Origin& origin) const {
    const bool has_alias = redactor_.disclosure() == Disclosure::aliases && origin.person != PersonIndex::nobody;
    return {{"file", redactor_.file(origin.file)},
            {"line", origin.line},
            {"time", format_time(origin.time)},
            {"player", redactor_.player(origin)},
            {"player_id",
             has_alias ? "id" + std::to_string(sources_.people[origin.person].alias) : redactor_.id(origin.person)}};
}

Json Report::players_json() const {
    Json players = Json::array();
    for (const PersonIndex index : chronicle_.people) {
        const Person& person = sources_.people[index];
        Json names = Json::array();
        for (const Person::Name& name : person.names) names.push_back(json_of(name.first_line));
        players.push_back({{"alias", alias_of(person)}, {"names", std::move(names)}});
    }
    return players;
}

Json Report::json_of(const History& history) const {
    const auto names_of = [&](PartSet parts) {
        return parts.empty() ? Json::array() : Json(history.type->names_of(parts));
    };
    Json lines = Json::array();
    for (const HistoryLine& history_line : history.lines) {
        Json alternatives = Json::array();
        for (const Alternative& alternative : history_line.alternatives)
            alternatives.push_back(name_of(alternative, content_));
        Json line = json_of(history_line.origin);
        line["did"] = deed_of(*history_line.meaning, history.type, history_line.part, content_, redactor_);
        line["inferred_built"] = names_of(history_line.added);
        line["inferred_raided"] = names_of(history_line.removed);
        line["alternatives"] = std::move(alternatives);
        if (history_line.raided_after) line["raided_after"] = format_time(*history_line.raided_after);
        if (history_line.echo_line != 0) line["also_on_line"] = history_line.echo_line;
        lines.push_back(std::move(line));
    }
    Json position;
    if (history.centre) {
        const Point centre = redactor_.place(*history.centre);
        position = std::array{in_millimetres(centre.east) / 1000.0, in_millimetres(centre.north) / 1000.0};
    }
    Json json = {{"type", history.type_name(redactor_)},
                 {"has_config", history.type != nullptr},
                 {"position", position},
                 {"predates", !history.was_placed},
                 {"gone", history.is_gone},
                 {"lines_left_out", history.lines_left_out}};
    json["lines"] = std::move(lines);
    json["script_errors"] = Json::array();
    for (const std::size_t incident : history.incidents)
        json["script_errors"].push_back(json_of(chronicle_.incidents[incident]));
    return json;
}

Json Report::json_of(const Remarks& remarks) const {
    Json list = Json::array();
    for (const Remark& remark : remarks.first) {
        Json& entry = list.emplace_back(json_of(remark.origin));
        entry["id"] = concern_names[index_of(remark.concern)];
        entry["structure"] = remark.site == SiteIndex::none ? Json() : Json(label_of(remark.site));
        entry["message"] = message_of(remark);
    }
    return list;
}

Json Report::json_of(const Incident& incident) const {
    const ScriptError error = redactor_.error(*incident.error);
    Json beside = Json::array();
    for (const auto& [site, history_line] : incident.beside)
        beside.emplace_back(json_of(history_line->origin))["structure"] = label_of(site);
    return {{"file", error.file},
            {"line", error.line},
            {"time", error.time ? Json(format_time(*error.time)) : Json()},
            {"message", summary_of(error)},
            {"failed_to_load", error.is_failed_load ? Json(error.class_name) : Json()},
            {"stack", error.stack},
            {"repeats", error.repeats + incident.later_repeats},
            {"beside", beside}};
}

void Report::add_to(Json& json) const {
    json["lines"] = {{"total", sources_.lines},
                     {"building", chronicle_.building_lines()},
                     {"applied", chronicle_.applied},
                     {"ambiguous", chronicle_.ambiguous},
                     {"unexplained", chronicle_.unexplained.count},
                     {"without_config", chronicle_.without_config}};
    Json actions = Json::object();
    for (std::size_t kind = 0; kind < inference_names.size(); ++kind) {
        actions[inference_names[kind]] = chronicle_.inferred_actions[kind];
    }
    json["inferred"] = {
        {"structures", chronicle_.predating_structures()}, {"raids", chronicle_.raids}, {"actions", actions}};
    json["unexplained"] = json_of(chronicle_.unexplained);
    json["notices"] = json_of(chronicle_.notices);
    json["unknown_names"] = unknown_names();
    json["players"] = players_json();
    json["passed_over"] = Json::array();
    for (const std::uint32_t file : sources_.passed_over) json["passed_over"].push_back(redactor_.file(file));
    json["script_errors"] = Json::array();
    for (const Incident& incident : chronicle_.distinct_incidents()) json["script_errors"].push_back(json_of(incident));
    Json histories = Json::array();
    for (const auto& [site, history] : chronicle_.histories) {
        histories.emplace_back(json_of(history))["structure"] = label_of(site);
    }
    json["histories"] = std::move(histories);
}

}  // namespace stockade::admin_log
