#include "properties/state/script_verbs.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {
namespace {

/// It also stands before the option, which is stored as the first operand, and before each word, since a stored word
/// may not be empty.
constexpr char script_mark = '@';

bool fits_its_form(const ScriptAction& action) {
    std::string_view letters = action.form().operands;
    const bool takes_more = letters.ends_with('*');
    letters.remove_suffix(takes_more ? 1 : 0);
    if (action.operands.size() < letters.size() || (action.operands.size() > letters.size() && !takes_more))
        return false;
    for (std::size_t at = 0; at < letters.size(); ++at) {
        if (action.operands[at].has_label != (letters[at] == 'N' || letters[at] == 'L')) return false;
    }
    return true;
}

}  // namespace

std::optional<Label> ScriptAction::new_label() const {
    const std::size_t at = form().operands.find('N');
    return at < operands.size() ? std::optional(operands[at].label) : std::nullopt;
}

Action ScriptAction::to_action(PlayerIndex player) const {
    STOCKADE_ASSERT(fits_its_form(*this));
    CustomVerb stored{script_mark + std::string(form().name), {word_operand(script_mark + option)}};
    for (const Operand& operand : operands)
        stored.operands.push_back(operand.has_label ? operand : word_operand(script_mark + operand.text));
    return {.verb = Verb::custom, .player = player, .custom = std::move(stored)};
}

std::optional<ScriptAction> as_script_action(const Boxed<CustomVerb>& custom) {
    if (!custom || !custom->name.starts_with(script_mark) || custom->operands.empty()) return std::nullopt;
    const auto* const form =
        std::ranges::find(script_verbs, std::string_view(custom->name).substr(1), &ScriptVerbForm::name);
    if (form == script_verbs.end()) return std::nullopt;
    ScriptAction action{id_at<ScriptVerb>(form - script_verbs.begin()), custom->operands};
    for (Operand& operand : action.operands) {
        if (operand.has_label) continue;
        if (!operand.text.starts_with(script_mark)) return std::nullopt;
        operand.text.erase(0, 1);
    }
    action.option = action.operands.front().text;
    action.operands.erase(action.operands.begin());
    return fits_its_form(action) ? std::optional(std::move(action)) : std::nullopt;
}

bool introduces(const Action& action, Label label) {
    if (places(action.verb)) return action.label == label;
    const std::optional<ScriptAction> script = as_script_action(action.custom);
    return script && script->new_label() == label;
}

}  // namespace stockade
