#include "engines/process/wire_names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade {

void WireNames::reset(const Labels& labels) {
    labels_ = &labels;
    current_.clear();
    given_.clear();
    has_reused_a_label_ = false;
}

Verdict WireNames::admit(const Action& action, const Listing& standing) {
    if (places(action.verb)) {
        if (find(action.label) != nullptr && standing.has(action.label)) return Verdict::name_taken;
        give(action.label);
    }
    bool names_known_things = true;
    for_each_label(action, [&](Label label) { names_known_things = names_known_things && find(label) != nullptr; });
    if (names_known_things) return Verdict::accepted;
    return acts_on_structure(action.verb) ? Verdict::no_structure : Verdict::no_tile;
}

void WireNames::give(Label label) {
    std::string stem = (*labels_)[label];
    if (labels_->named().empty() && find(label) == nullptr) {
        current_[label] = std::move(stem);
        return;
    }
    std::erase_if(stem, [](char letter) { return !is_ascii_letter(letter) && !is_digit(letter); });
    if (stem.empty() || stem + '/' == ground_prefix) stem += 'x';
    std::string name = stem;
    for (int copy = 2; label_called(name); ++copy) name = fmt::format("{}v{}", stem, copy);
    given_.emplace(name, label);
    has_reused_a_label_ = has_reused_a_label_ || find(label) != nullptr;
    current_[label] = std::move(name);
}

std::optional<Label> WireNames::label_called(std::string_view name) const {
    if (labels_->named().empty()) {
        if (const auto label = Labels::spelt_by(name)) return find(*label) != nullptr ? label : std::nullopt;
    }
    const auto known = given_.find(name);
    return known == given_.end() ? std::nullopt : std::optional(known->second);
}

bool WireNames::read_word(std::string_view word, Listing& listing, bool is_of_the_server) {
    const auto is_separator = [](char letter) { return letter == '/' || letter == '='; };
    const std::string_view name(word.begin(), std::ranges::find_if(word, is_separator));
    const std::optional<Label> known = label_called(name);
    if (name.size() == word.size() && known) {
        listing.things.push_back(*known);
        // A crash may bring back an earlier thing of the label.
        if (has_reused_a_label_ && is_of_the_server) current_[*known] = name;
        return true;
    }
    const bool has_label = known && word[name.size()] == '/';
    if (has_label) word.remove_prefix(name.size() + 1);
    if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
        listing.values.push_back(
            ListedValue::read(has_label ? known : std::nullopt, word.substr(0, equals), word.substr(equals + 1)));
        return true;
    }
    if (has_label) listing.parts.push_back({*known, std::string(word)});
    return has_label;
}

std::optional<std::string_view> WireNames::read(std::string_view words, Listing& listing, bool is_of_the_server) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
    listing.clear();
    for (const auto* start = words.begin(); (start = std::find_if_not(start, words.end(), is_blank)) != words.end();) {
        const std::string_view word(start, std::find_if(start, words.end(), is_blank));
        if (!read_word(word, listing, is_of_the_server)) return word;
        start = word.end();
    }
    listing.sort();
    return std::nullopt;
}

}  // namespace stockade
