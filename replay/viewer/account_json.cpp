#include "replay/viewer/account_json.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "core/ids.hpp"

namespace stockade::viewer {
namespace {

Json printable_lines(const std::vector<std::string>& lines) {
    Json list = Json::array();
    for (const std::string& line : lines) list.push_back(printable(line));
    return list;
}

void set_unless_empty(Json& object, const char* key, std::string_view text) {
    if (!text.empty()) object[key] = printable(text);
}

Json row_json(const AccountRow& row) {
    Json json = {{"kind", AccountRow::kind_names[index_of(row.kind)]}, {"text", printable(row.text)}};
    if (row.step != 0) json["step"] = row.step;
    set_unless_empty(json, "time", row.time);
    set_unless_empty(json, "structure", row.structure);
    set_unless_empty(json, "player", row.player);
    set_unless_empty(json, "id", row.player_id);
    // A page is passed around, so it does not tell where its maker keeps their files.
    set_unless_empty(json, "source", std::string_view(row.source).substr(row.source.find_last_of("/\\") + 1));
    if (!row.details.empty()) json["details"] = printable_lines(row.details);
    return json;
}

}  // namespace

Json to_json(const AccountSection& section, std::uint64_t first, std::uint64_t last) {
    Json rows = Json::array();
    for (const AccountRow& row : section.rows) {
        if (row.step == 0 || (row.step >= first && row.step <= last)) rows.push_back(row_json(row));
    }
    Json json = {{"title", printable(section.title)}, {"closing", printable_lines(section.closing)}};
    json["rows"] = std::move(rows);
    set_unless_empty(json, "structure", section.structure);
    set_unless_empty(json, "type", section.type);
    if (section.position.size() == 2) json["position"] = {section.position[0] / 1000.0, section.position[1] / 1000.0};
    if (section.gone_since != 0 && section.gone_since <= last) json["gone"] = section.gone_since;
    return json;
}

}  // namespace stockade::viewer
