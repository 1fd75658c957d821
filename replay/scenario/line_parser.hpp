#pragma once

#include "formats/words.hpp"
#include "properties/state/labels.hpp"
#include "replay/expectation.hpp"

namespace stockade {

/// Reads the actions and expectations of a scenario, resolving their names.
class LineParser {
public:
    LineParser(Words& words, const Vocabulary& names, Labels& labels) : words_(words), names_(names), labels_(labels) {}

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
    void read_names(Action& action);
    void read_numbers(Action& action);
    void read_options(Action& action);
    void read_pose(Pose& pose);
    void read_expected_values(Expectation& expectation);

    Words& words_;
    const Vocabulary& names_;
    Labels& labels_;
};

}  // namespace stockade
