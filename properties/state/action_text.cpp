#include "properties/state/action_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "core/content.hpp"
#include "formats/words.hpp"
#include "properties/state/script_verbs.hpp"

namespace stockade {
namespace {

/// Appends words, each after a blank. It makes no string of its own, since an outside engine is sent many.
struct Phrase {
    void add(std::string_view word, std::string_view value = {}) {
        text += ' ';
        if (!word.empty()) text += word;
        if (!value.empty()) text += value;
    }
    void add_name(std::string_view name) {
        const auto is_plain = [](char letter) { return is_ascii_letter(letter) || is_digit(letter) || letter == '_'; };
        !name.empty() && std::ranges::all_of(name, is_plain) ? add(name) : add(as_word(name));
    }
    void add_number(std::int64_t number, std::string_view key = {}) {
        const fmt::format_int digits(number);
        add(key, {digits.data(), digits.size()});
    }
    void add_id(std::size_t index, std::string_view key = {}) { add_number(static_cast<std::int64_t>(index) + 1, key); }

    std::string& text;
};

void add_operand(Phrase words, const Operand& operand, const NameOfLabel& name_of_label) {
    words.add_name(operand.has_label ? name_of_label(operand.label) + operand.text : operand.text);
}

void add_custom_verb(Phrase words, const CustomVerb& verb, const NameOfLabel& name_of_label) {
    words.add_name(verb.name);
    for (const Operand& operand : verb.operands) add_operand(words, operand, name_of_label);
}

/// What a line will be read back with. An outside engine's request has neither.
struct Surroundings {
    const Labels* labels = nullptr;
    std::filesystem::path folder;

    bool takes_for_a_label(const std::string& word) const {
        return labels != nullptr && as_word(word) == word &&
               (labels->find(word) || labels->find(word.substr(0, word.find('/'))));
    }
};

void add_script_operands(Phrase words, const ScriptAction& action, const NameOfLabel& name_of_label,
                         const Surroundings& surroundings) {
    const ScriptVerbForm& form = action.form();
    for (std::size_t at = 0; at < action.operands.size(); ++at) {
        const Operand& operand = action.operands[at];
        const char letter = form.operands[std::min(at, form.operands.size() - 1)];
        if (letter == 'C' && operand.text == "1") continue;
        if (letter == 'P') {
            words.add_name(portable_path(operand.text, surroundings.folder));
        } else if (letter == '*' && !operand.has_label && surroundings.takes_for_a_label(operand.text)) {
            words.add('"' + operand.text + '"');
        } else {
            add_operand(words, operand, name_of_label);
        }
    }
    if (!action.option.empty()) words.add(std::string(form.option) + '=', as_word(action.option));
}

void add_names(Phrase words, const Action& action, const Vocabulary& names, const NameOfLabel& name_of_label) {
    const Verb verb = action.verb;
    if (action.custom) add_custom_verb(words, *action.custom, name_of_label);
    if (uses(verb, field::label)) words.add_name(name_of_label(action.label));
    if (uses(verb, field::type)) words.add_name(names.types[action.type]);
    if (uses(verb, field::tile_type)) words.add_name(names.tile_types[action.tile_type]);
    if (uses(verb, field::part)) words.add_name(names.parts[action.part]);
    if (uses(verb, field::slot)) words.add_name(names.slots[action.slot]);
    if (uses(verb, field::zone)) words.add_name(names.zones[action.zone]);
    if (action.tool != ToolIndex::none) words.add_name(names.tools[action.tool]);
}

void add_numbers(Phrase words, const Action& action, bool in_full) {
    const Verb verb = action.verb;
    if (uses(verb, field::client)) words.add_id(index_of(action.client));
    if (uses(verb, field::count) && (in_full || action.amount != 1)) words.add_number(action.amount);
    if (uses(verb, field::damage)) words.add(format_thousandths(action.amount));
    if (uses(verb, field::duration)) words.add_number(action.amount);
    if (verb == Verb::unlock) words.add_number(action.code);
    if (!uses(verb, field::cell)) return;
    for (const std::int32_t coordinate : {action.cell.x, action.cell.y, action.cell.z}) words.add_number(coordinate);
}

void add_options(Phrase words, const Action& action, bool in_full) {
    if (action.ruined) words.add("ruined");
    if (action.pose.stance != Stance::erect) words.add(action.pose.stance == Stance::prone ? "prone" : "crouched");
    if (action.pose.side == Side::outside) words.add("outside");
    if (action.pose.height != right_height) words.add("height=", format_thousandths(action.pose.height));
    if (action.verb == Verb::attach && action.code != 0) words.add_number(action.code, "code=");
    if (action.health != full_health) words.add_number(action.health, "health=");
    if (action.degrees() != 0 || (in_full && action.verb == Verb::tile)) words.add_number(action.degrees(), "rot=");
    if (action.verb == Verb::use) words.add_id(action.packet, "action=");
    if (action.verb != Verb::use && action.packet != 0) words.add_id(action.packet, "packet=");
    if (action.player != PlayerIndex{}) words.add_id(index_of(action.player), "by=");
}

void append_line(std::string& text, const Action& action, const Content& content, const NameOfLabel& name_of_label,
                 bool in_full, const Surroundings& surroundings = {}) {
    if (action.begun) text += "begin ";
    if (const std::optional<ScriptAction> script = action.custom ? as_script_action(action.custom) : std::nullopt) {
        text += script->form().name;
        add_script_operands({text}, *script, name_of_label, surroundings);
    } else {
        text += name_of(action.verb);
        add_names({text}, action, content.names(), name_of_label);
    }
    add_numbers({text}, action, in_full);
    add_options({text}, action, in_full);
}

}  // namespace

std::string verb_text(const Action& action) {
    if (const std::optional<ScriptAction> script = as_script_action(action.custom))
        return std::string(script->form().name);
    return std::string(name_of(action.verb)) + (action.custom ? ' ' + action.custom->name : "");
}

std::string action_text(const Action& action, const Content& content, const Labels& labels,
                        const std::filesystem::path& folder) {
    std::string text;
    append_line(text, action, content, [&](Label label) { return labels[label]; }, false, {&labels, folder});
    return text;
}

void append_request(std::string& text, const Action& action, const Content& content, const NameOfLabel& name_of_label) {
    append_line(text, action, content, name_of_label, true);
}

}  // namespace stockade
