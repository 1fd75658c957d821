#include "replay/account.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade {
namespace {

std::string sentence_of(const AccountRow& row) {
    using Kind = AccountRow::Kind;
    if (row.kind == Kind::gap) return "  ... " + row.text;
    if (row.kind == Kind::inferred) return "      inferred: " + row.text + (row.time.empty() ? "" : ", " + row.time);
    const char* after_player = row.kind == Kind::unexplained ? ": " : " ";
    return fmt::format("  {}  {}{}{}{}{} ({})", row.time, row.structure, row.structure.empty() ? "" : ": ", row.player,
                       row.player.empty() ? "" : after_player, row.text, row.source);
}

}  // namespace

std::string text_of(const AccountSection& section) {
    std::string text;
    const auto add_line = [&](std::string_view indent, std::string_view line) {
        ((text += indent) += printable(line)) += '\n';
    };
    if (!section.title.empty()) add_line("", section.title);

    // Ids are long, so a history gives one only where a name is new, or has passed to another player.
    std::map<std::string_view, std::string_view> ids_by_name;
    for (const AccountRow& row : section.rows) {
        const bool is_new = std::exchange(ids_by_name[row.player], row.player_id) != row.player_id;
        const bool gives_id = !row.player_id.empty() && (is_new || section.structure.empty());
        add_line("", gives_id ? sentence_of(row) + "  id=" + row.player_id : sentence_of(row));
        for (const std::string& detail : row.details) add_line("      ", detail);
    }
    for (const std::string& line : section.closing) add_line(section.title.empty() ? "" : "  ", line);
    return section.title.empty() ? text : text + '\n';
}

}  // namespace stockade
