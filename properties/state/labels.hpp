#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/label_map.hpp"

namespace stockade {

/// The names that a log's writer gave to labels. They are not part of any state or hash.
class Labels {
public:
    std::optional<Label> find(std::string_view name) const;

    /// The label of this name; a new name gets the number after the highest so far. Throws InputError past the limit.
    Label intern(std::string_view name);
    /// Names a label. False, with no effect, if the name or the label is already taken.
    bool bind(Label label, std::string_view name);

    /// A label that has no name is called a, b, … z, aa, ab, … by its number.
    std::string operator[](Label label) const;

    /// In the order of naming.
    std::span<const LabelMap<std::string>::Entry> named() const { return names_.entries(); }

private:
    LabelMap<std::string> names_;
    std::unordered_map<std::string, Label> labels_;
    std::size_t next_ = 0;
};

}  // namespace stockade
