// The constants that the engine gives to scripts with no declaration. Nothing lists them, but the game's scripts name
// them all, in code or in comments. So a name counts if it is of a known family, and those scripts have it somewhere.
#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "enforce/compiler/program.hpp"
#include "enforce/syntax/lexer.hpp"

namespace stockade::enforce {
namespace {

constexpr auto family_prefixes = std::to_array<std::string_view>(
    {"EUA", "ObjIntersect", "DBT_", "DBB_", "DMT_", "AT_", "LOCK_FROM_", "HIDE_INV_FROM_", "FLT_", "CC", "CT_", "DT_",
     "ChatMax", "MB_", "OPTIONS_", "VoiceEffect", "VoiceLevel", "LinebreakOverrideMode"});
constexpr std::string_view type_id_suffix = "TypeID";

bool is_of_a_family(std::string_view name) {
    if (name.ends_with(type_id_suffix)) return name[0] >= 'A' && name[0] <= 'Z';
    return std::ranges::any_of(family_prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

void add_family_words(std::string_view text, std::set<std::string_view>& words) {
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size() && is_word_letter(text[at])) continue;
        const std::string_view word = text.substr(start, at - start);
        if (!word.empty() && word[0] <= 'Z' && is_of_a_family(word)) words.insert(word);
        start = at + 1;
    }
}

}  // namespace

bool Program::is_engine_constant(Name name, const Script& user) {
    const std::string_view written = names[name];
    // There is one for each input of any addon's inputs.xml, and one for each class of widget.
    if (written.starts_with("UA")) return true;
    if (!is_of_a_family(written)) return false;
    if (!user.is_in_a_mod()) return true;
    if (written.ends_with("WidgetTypeID") &&
        find_type(written.substr(0, written.size() - type_id_suffix.size())) != nullptr)
        return true;
    if (!engine_constants_) {
        // The game's scripts never name these.
        engine_constants_ = std::set<std::string_view>{"CT_BOOL", "CT_VECTOR", "DT_STUN"};
        for (const Script& script : syntax_.scripts) {
            if (!script.is_in_a_mod()) add_family_words(script.text, *engine_constants_);
        }
    }
    return engine_constants_->contains(written);
}

}  // namespace stockade::enforce
