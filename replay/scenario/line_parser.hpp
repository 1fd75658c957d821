#pragma once

#include "formats/words.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/script_verbs.hpp"
#include "replay/expectation.hpp"

namespace stockade {

/// What a line may say beyond what the core can play.
enum class Dialect : std::uint8_t {
    core,
    scripts,  ///< it may name slots, zones and items that the content lacks
    engine,   ///< a tile may have any angle, and any action may end with `by=`
};

struct LogHeader;
Dialect dialect_of(const LogHeader& header);

/// Reads the actions and expectations of a scenario, resolving their names.
class LineParser {
public:
    LineParser(Words& words, const Vocabulary& names, Labels& labels, Dialect dialect = Dialect::core)
        : words_(words), names_(names), labels_(labels), dialect_(dialect) {}

    Action action();
    /// After the word `expect`.
    Expectation expectation();
    /// After the word `label`.
    void label_directive();

private:
    Label known_label();
    Label new_label(const Words::Word& word);
    std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most = number_max);
    CustomVerb custom_verb();
    Operand operand_of(const Words::Word& word) const;
    PlayerIndex player();
    /// After the verb, and after its first label if that is given.
    Action script_action(ScriptVerb verb, std::optional<Label> first = {}, std::string option = {});
    /// `letter` is one of a ScriptVerbForm's `operands`.
    Operand script_operand(char letter);
    /// After the label of an `attach` or a `damage`: the action, if only a game's scripts can play it.
    std::optional<Action> script_form_of(const Action& so_far);
    /// None unless the next word is LABEL/SLOT.
    std::optional<Action> script_form_on_an_attachment(Verb verb);
    void read_names(Action& action);
    void read_numbers(Action& action);
    void read_options(Action& action);
    void read_pose(Pose& pose);
    void read_expected_values(Expectation& expectation);

    Words& words_;
    const Vocabulary& names_;
    Labels& labels_;
    Dialect dialect_;
};

}  // namespace stockade
