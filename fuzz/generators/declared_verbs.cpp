#include "fuzz/generators/declared_verbs.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "properties/state/script_verbs.hpp"

namespace stockade {
namespace {

/// Faults gather at the ends of a range, and around 0.
std::int64_t any_number_in(Bounds range, Random& random) {
    const std::int64_t least = range.least;
    const std::int64_t most = range.most;
    const std::int64_t anywhere = least + static_cast<std::int64_t>(random.next() % (most - least + 1));
    const std::int64_t telling = random.pick<std::int64_t>({least, least, least + 1, most - 1, most, most, -1, 0, 1});
    return random.one_in(2) ? anywhere : std::clamp(telling, least, most);
}

}  // namespace

Action declared_action(const DeclaredVerb& verb, const VerbSubjects& subjects, Random& random) {
    STOCKADE_ASSERT(!subjects.types.empty());
    using Kind = DeclaredVerb::Parameter::Kind;
    CustomVerb custom{verb.name};
    const auto add = [&](std::string word) { custom.operands.push_back(word_operand(std::move(word))); };
    bool has_a_label = false;
    for (const DeclaredVerb::Parameter& parameter : verb.parameters) {
        switch (parameter.kind) {
            case Kind::label: {
                const bool is_another = std::exchange(has_a_label, true) && !subjects.others.empty();
                custom.operands.push_back(label_operand(is_another ? random.pick(subjects.others) : subjects.first));
                break;
            }
            case Kind::type: add(random.pick(subjects.types)); break;
            case Kind::cell:
                for (const auto axis : cell_axes) add(std::to_string(subjects.near.*axis));
                break;
            case Kind::number: add(std::to_string(any_number_in(parameter.numbers, random))); break;
            case Kind::word: add(random.pick(parameter.words)); break;
        }
    }
    return {.verb = Verb::custom, .custom = std::move(custom)};
}

}  // namespace stockade
