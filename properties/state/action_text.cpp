#include "properties/state/action_text.hpp"

#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "core/content.hpp"
#include "formats/words.hpp"

namespace stockade {
namespace {

using Phrase = std::vector<std::string>;

void add_names(Phrase& words, const Action& action, const Vocabulary& names, std::string_view label) {
    const Verb verb = action.verb;
    if (uses(verb, field::label)) words.push_back(as_word(label));
    if (uses(verb, field::type)) words.push_back(as_word(names.types[action.type]));
    if (uses(verb, field::tile_type)) words.push_back(as_word(names.tile_types[action.tile_type]));
    if (uses(verb, field::part)) words.push_back(as_word(names.parts[action.part]));
    if (uses(verb, field::slot)) words.push_back(as_word(names.slots[action.slot]));
    if (uses(verb, field::zone)) words.push_back(as_word(names.zones[action.zone]));
    if (action.tool != ToolIndex::none) words.push_back(as_word(names.tools[action.tool]));
}

void add_numbers(Phrase& words, const Action& action, bool in_full) {
    const Verb verb = action.verb;
    if (uses(verb, field::client)) words.push_back(std::to_string(index_of(action.client) + 1));
    if (uses(verb, field::count) && (in_full || action.amount != 1)) words.push_back(std::to_string(action.amount));
    if (uses(verb, field::damage)) words.push_back(format_thousandths(action.amount));
    if (uses(verb, field::duration)) words.push_back(std::to_string(action.amount));
    if (verb == Verb::unlock) words.push_back(std::to_string(action.code));
    if (uses(verb, field::cell)) words.push_back(fmt::format("{} {} {}", action.cell.x, action.cell.y, action.cell.z));
}

void add_options(Phrase& words, const Action& action, bool in_full) {
    if (action.ruined) words.emplace_back("ruined");
    if (action.pose.stance != Stance::erect)
        words.emplace_back(action.pose.stance == Stance::prone ? "prone" : "crouched");
    if (action.pose.side == Side::outside) words.emplace_back("outside");
    if (action.pose.height != right_height) words.push_back("height=" + format_thousandths(action.pose.height));
    if (action.verb == Verb::attach && action.code != 0) words.push_back(fmt::format("code={}", action.code));
    if (action.health != full_health) words.push_back(fmt::format("health={}", action.health));
    if (action.rotation != Rotation::by_0 || (in_full && action.verb == Verb::tile))
        words.push_back(fmt::format("rot={}", degrees_of(action.rotation)));
    if (action.packet != 0) words.push_back(fmt::format("packet={}", action.packet + 1));
    if (action.player != PlayerIndex{}) words.push_back(fmt::format("by={}", index_of(action.player) + 1));
}

std::string line_of(const Action& action, const Content& content, std::string_view label, bool in_full) {
    constexpr std::size_t words_usual_max = 8;
    Phrase words;
    words.reserve(words_usual_max);
    if (action.begun) words.emplace_back("begin");
    words.emplace_back(name_of(action.verb));
    add_names(words, action, content.names(), label);
    add_numbers(words, action, in_full);
    add_options(words, action, in_full);
    return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::string action_text(const Action& action, const Content& content, const Labels& labels) {
    return line_of(action, content, uses(action.verb, field::label) ? labels[action.label] : "", false);
}

std::string request_text(const Action& action, const Content& content, std::string_view label) {
    return line_of(action, content, label, true);
}

}  // namespace stockade
