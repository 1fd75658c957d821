#include "replay/admin_log/look_alikes.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {
namespace {

/// How a word may start, since some mods leave out the space after a verb. One that ends in a space is a whole word.
constexpr std::string_view building_words[] = {
    "barricaded", "base part", "bbp]",      "build ",   "built",    "constructed", "deconstruct",
    "demolish",   "deployed",  "destroy",   "detroyed", "dismantl", "erected",     "folded",
    "lowered ",   "mounted",   "packed ",   "placed",   "raided",   "raised ",     "rebuilt",
    "reinforced", "repaired",  "unmounted", "upgrade ", "upgraded"};

/// Built, dismantled, destroyed and broke, as many mods write them. Each lacks its first letter, which may be a
/// capital.
constexpr std::string_view russian_building_stems[] = {"остроил", "азобрал", "ничтожил", "ломал"};

/// What the game writes after its prefix on most of a log's lines. They may go on to name a player, or a mod's weapon.
constexpr std::array<std::string_view, 6> other_openings = {"[HP: ",       " hit by ",    " killed by ",
                                                            " performed ", " re-packed ", " was teleported "};

/// What mods say of an item. Its name comes somewhere after one of the verbs, or straight after one of the other words.
constexpr std::string_view item_verbs[] = {
    "added",    "ate",     "bought", "collected", "consumed", "crafted", "deleted", "dropped", "equipped",
    "found",    "gave",    "given",  "gives",     "grabbed",  "looted",  "moved",   "picked",  "purchased",
    "received", "spawned", "spawns", "sold",      "stored",   "taken",   "took",    "traded",  "used"};
constexpr std::string_view words_before_an_item[] = {"a", "an", "holding", "item", "of", "the", "using", "with"};
/// How far back those are looked for.
constexpr std::size_t item_context_bytes = 80;

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view each) { return equals_ignoring_case(word, each); });
}

/// Items are named as "Packed Lunch" is. A deed that follows an item is in lower case, or all in capitals.
bool is_in_item_name(std::string_view word, std::string_view before) {
    if (word.size() < 2 || word[0] == to_lower(word[0]) || word[1] != to_lower(word[1])) return false;
    std::string_view previous;
    while (!before.empty()) {
        const std::string_view next(before.begin(), std::ranges::find_if_not(before, is_ascii_letter));
        if (is_among(next, item_verbs)) return true;
        if (!next.empty()) previous = next;
        before.remove_prefix(std::max<std::size_t>(next.size(), 1));
    }
    return is_among(previous, words_before_an_item);
}

bool starts_with_building_word(std::string_view text) {
    const char initial = to_lower(text.front());
    return std::ranges::any_of(building_words, [&](std::string_view word) {
        return word.front() == initial && equals_ignoring_case(text.substr(0, word.size()), word);
    });
}

bool has_building_word(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char before = at == 0 ? ' ' : text[at - 1];
        if (text[at] == '"' || (text[at] == '\'' && before == ' ')) {
            if (const std::size_t closing = text.find(text[at], at + 1); closing != std::string_view::npos)
                at = closing;
        } else if (!is_ascii_letter(before) && is_ascii_letter(text[at]) &&
                   starts_with_building_word(text.substr(at))) {
            const std::size_t reach_back = std::min(at, item_context_bytes);
            if (!is_in_item_name(text.substr(at), text.substr(at - reach_back, reach_back))) return true;
        }
    }
    return std::ranges::any_of(russian_building_stems,
                               [&](std::string_view stem) { return text.find(stem) != std::string_view::npos; });
}

}  // namespace

bool looks_like_building(std::string_view text) {
    if (!text.starts_with("Player \"")) return !is_chat(text) && has_building_word(text);

    // Past the name and the id, which are most of such a line.
    const std::size_t id = text.find("(id=");
    const std::size_t prefix_end = text.find(')', id);
    if (prefix_end == std::string_view::npos) return has_building_word(text);
    const std::string_view rest = text.substr(prefix_end + 1);
    const auto opens_rest = [&](std::string_view opening) { return rest.starts_with(opening); };
    return std::ranges::none_of(other_openings, opens_rest) && has_building_word(rest);
}

}  // namespace stockade::admin_log
