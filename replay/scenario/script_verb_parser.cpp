// The lines of a scenario that only a game's scripts play.
#include <algorithm>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "replay/scenario/line_parser.hpp"

namespace stockade {

Operand LineParser::script_operand(char letter) {
    if (letter == 'C') return word_operand(std::to_string(words_.at_end() ? 1 : number("count", 1)));
    if (letter == 'H') return word_operand(format_thousandths(words_.thousandths(words_.take("damage"))));
    if (letter == 'P') {
        const std::filesystem::path folder = std::filesystem::path(words_.where().file).parent_path();
        return word_operand(resolve_portable_path(words_.take_path().text, folder).generic_string());
    }
    const Words::Word& word = words_.take(letter == 'L' ? "label" : "word");
    // In quotes, an argument is text even if a label is spelt the same.
    Operand operand = letter == 'W' || (letter == '*' && word.is_quoted) ? word_operand(word.text) : operand_of(word);
    if (letter == 'L' && !operand.has_label) {
        words_.fail(word, fmt::format("no earlier line names the label \"{}\"", word.text),
                    "`place`, `spawn` or `deploy` it first; labels are case-sensitive");
    }
    return operand;
}

Action LineParser::script_action(ScriptVerb verb, std::optional<Label> first, std::string option) {
    ScriptAction action{verb, {}, std::move(option)};
    const ScriptVerbForm& form = action.form();
    words_.set_usage(form.usage);
    const PlayerIndex by = form.has_a_player ? player() : PlayerIndex{};
    if (const auto client = verb == ScriptVerb::call ? words_.take_option(form.option) : std::nullopt)
        action.option = std::to_string(words_.whole_number(*client, 1, client_limit));
    if (first) action.operands.push_back(label_operand(*first));

    std::optional<Words::Word> made;
    for (const char letter : form.operands.substr(action.operands.size())) {
        if (letter == 'N') made = words_.take("label");
        if (letter != '*') action.operands.push_back(letter == 'N' ? label_operand({}) : script_operand(letter));
        while (letter == '*' && !words_.at_end() && action.operands.size() + 1 < operands_max)
            action.operands.push_back(script_operand(letter));
    }
    words_.finish();
    // Last, so that a line with a mistake names no label.
    if (made) action.operands[form.operands.find('N')].label = new_label(*made);
    return action.to_action(by);
}

std::optional<Action> LineParser::script_form_on_an_attachment(Verb verb) {
    if ((verb != Verb::attach && verb != Verb::damage) || words_.at_end()) return std::nullopt;
    const Operand target = operand_of(Words(words_).take("label"));
    if (!target.has_label || target.text.empty()) return std::nullopt;
    const ScriptVerb script = verb == Verb::attach ? ScriptVerb::attach : ScriptVerb::damage;
    const std::optional<Words::Word> option = words_.take_option(script_verbs[index_of(script)].option);
    return script_action(script, std::nullopt, option ? option->text : "");
}

std::optional<Action> LineParser::script_form_of(const Action& so_far) {
    if (so_far.verb != Verb::attach && so_far.verb != Verb::damage) return std::nullopt;
    const bool is_attach = so_far.verb == Verb::attach;
    const ScriptVerb verb = is_attach ? ScriptVerb::attach : ScriptVerb::damage;
    const std::optional<Words::Word> option = words_.take_option(script_verbs[index_of(verb)].option);
    const auto is_next = [&](const std::string& name) { return words_.is_next(name); };
    const bool is_known =
        is_next("?") || std::ranges::any_of(is_attach ? names_.slots.all() : names_.zones.all(), is_next);
    const bool names_a_raider = !is_attach && Words(words_).take_option("by").has_value();
    const bool is_the_whole = !is_attach && !is_known && is_next("all");
    if (!option && !names_a_raider && !is_the_whole && (is_known || dialect_ != Dialect::scripts)) return std::nullopt;
    return script_action(verb, so_far.label, option ? option->text : "");
}

}  // namespace stockade
