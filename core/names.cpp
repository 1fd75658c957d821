#include "core/names.hpp"

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade {

std::size_t Names::number_for(const std::string& name) {
    const std::string lower_case = to_lower(name);
    const bool case_kept = letter_case_ == LetterCase::kept;
    const std::string& identity = case_kept ? name : lower_case;
    const auto& index = case_kept ? by_spelling_ : by_lower_case_;
    if (const auto known = index.find(identity); known != index.end()) return known->second;

    STOCKADE_ASSERT(size() <= names_max && keys_.size() == spellings_.size());
    const std::size_t number = size();
    if (number == names_max) {
        throw InputError({}, "the content has more than " + std::to_string(names_max) + " " + kind_ + " names",
                         "load fewer mods at once");
    }
    spellings_.push_back(name);
    keys_.push_back(hash_bytes(kind_ + ":" + identity) | 1);
    by_spelling_.emplace(name, number);
    by_lower_case_.emplace(lower_case, number);
    return number;
}

std::optional<std::size_t> Names::number_of(std::string_view name) const {
    // A game has few tile types, and a host names one in every placement. For so few, a scan is faster than the tree.
    constexpr std::size_t scanned_max = 8;
    for (std::size_t number = 0; size() <= scanned_max && number < size(); ++number) {
        if (spellings_[number] == name) return number;
    }
    if (const auto exact = by_spelling_.find(name); exact != by_spelling_.end()) return exact->second;
    if (const auto loose = by_lower_case_.find(to_lower(name)); loose != by_lower_case_.end()) return loose->second;
    return std::nullopt;
}

}  // namespace stockade
