#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/label_map.hpp"

namespace stockade {

/// The names that a log's writer gave to labels. They are not part of any state or hash.
class Labels {
public:
    using Entry = LabelMap<std::string>::Entry;

    std::optional<Label> find(std::string_view name) const;

    /// The label of this name; a new name gets the number after the highest so far. Throws InputError past the limit.
    Label intern(std::string_view name);
    /// Names a label. False, with no effect, if the name or the label is already taken.
    bool bind(Label label, std::string_view name);

    /// A label that has no name is called a, b, … z, aa, ab, … by its number.
    std::string operator[](Label label) const;
    /// The label that goes by these letters if it has no name.
    static std::optional<Label> spelt_by(std::string_view letters);

    /// In the order of naming.
    const std::deque<Entry>& named() const { return entries_; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = 0;  ///< its position in `named()`, plus 1; 0 if the slot is free
    };

    const std::string* name_of(Label label) const;
    /// The slot that holds the name, or else the free one for it.
    std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
    void add(Label label, std::string_view name, std::uint32_t hash, std::size_t slot);

    std::deque<Entry> entries_;
    LabelMap<std::size_t> displaced_;  ///< the position of each label that is not at its own number, as most are
    /// Open addressing, at most half full. A host names every tile that it places, and a node for each would cost more
    /// than the placement.
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::size_t next_ = 0;
};

std::vector<Label> in_order_and_once(std::vector<Label> labels);

}  // namespace stockade
