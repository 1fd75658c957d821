#include <array>
#include <utility>

#include <nlohmann/json.hpp>

#include "replay/admin_log/report.hpp"

namespace stockade::admin_log {

Json Report::json_of(const Origin& origin) const {
    const Person& person = sources_[origin.person];
    return {{"file", sources_.files[origin.file]},
            {"line", origin.line},
            {"time", format_time(origin.time)},
            {"player", person.name()},
            {"player_id", person.id}};
}

Json Report::json_of(const History& history) const {
    const auto names_of = [&](PartSet parts) {
        return parts.empty() ? Json::array() : Json(history.type->names_of(parts));
    };
    Json lines = Json::array();
    for (const Happening& happening : history.lines) {
        Json rivals = Json::array();
        for (const Rival& rival : happening.rivals) rivals.push_back(name_of(rival, content_));
        Json line = json_of(happening.origin);
        line["did"] = deed_of(*happening.meaning, history.type, happening.part, content_);
        line["inferred_built"] = names_of(happening.added);
        line["inferred_raided"] = names_of(happening.removed);
        line["alternatives"] = std::move(rivals);
        if (happening.raided_after) line["raided_after"] = format_time(*happening.raided_after);
        if (happening.echo_line != 0) line["also_on_line"] = happening.echo_line;
        lines.push_back(std::move(line));
    }
    Json position;
    if (history.centre) {
        position =
            std::array{in_millimetres(history.centre->east) / 1000.0, in_millimetres(history.centre->north) / 1000.0};
    }
    Json json = {{"type", history.type_name}, {"has_config", history.type != nullptr},
                 {"position", position},      {"predates", !history.was_placed},
                 {"gone", history.is_gone},   {"lines_left_out", history.lines_left_out}};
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
        entry["message"] = remark.text;
    }
    return list;
}

Json Report::json_of(const Incident& incident) const {
    const ScriptError& error = *incident.error;
    Json beside = Json::array();
    for (const auto& [site, happening] : incident.beside)
        beside.emplace_back(json_of(happening->origin))["structure"] = label_of(site);
    return {{"file", error.file},
            {"line", error.line},
            {"time", error.time ? Json(format_time(*error.time)) : Json()},
            {"message", summary_of(error)},
            {"stack", error.stack},
            {"repeats", error.repeats},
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
    json["unknown_names"] = chronicle_.unknown_names;
    json["passed_over"] = Json::array();
    for (const std::uint32_t file : sources_.passed_over) json["passed_over"].push_back(sources_.files[file]);
    json["script_errors"] = Json::array();
    for (const Incident& incident : chronicle_.incidents) json["script_errors"].push_back(json_of(incident));
    Json histories = Json::array();
    for (const auto& [site, history] : chronicle_.histories) {
        histories.emplace_back(json_of(history))["structure"] = history.name;
    }
    json["histories"] = std::move(histories);
}

}  // namespace stockade::admin_log
