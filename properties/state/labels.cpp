#include "properties/state/labels.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"

namespace stockade {

std::optional<Label> Labels::find(std::string_view name) const {
    const auto found = labels_.find(std::string(name));
    return found == labels_.end() ? std::nullopt : std::optional(found->second);
}

Label Labels::intern(std::string_view name) {
    if (const std::optional<Label> known = find(name)) return *known;
    if (next_ == label_limit) {
        throw InputError({}, fmt::format("there are more than {} labels", label_limit),
                         "reuse the labels of things that are gone");
    }
    const auto label = id_at<Label>(next_);
    bind(label, name);
    return label;
}

bool Labels::bind(Label label, std::string_view name) {
    if (names_.find(label) != nullptr || !labels_.emplace(name, label).second) return false;
    names_[label] = name;
    next_ = std::max(next_, index_of(label) + 1);
    return true;
}

std::string Labels::operator[](Label label) const {
    if (const std::string* name = names_.find(label)) return *name;
    std::string letters;
    for (std::size_t rest = index_of(label) + 1; rest > 0; rest = (rest - 1) / 26) {
        letters.insert(letters.begin(), static_cast<char>('a' + (rest - 1) % 26));
    }
    while (labels_.contains(letters)) letters += '_';
    return letters;
}

}  // namespace stockade
