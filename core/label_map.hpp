#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.hpp"
#include "core/ids.hpp"

namespace stockade {

/// A value for each label that has been asked for. It iterates in the order of first asking, and keeps its memory.
template <class Value>
class LabelMap {
public:
    struct Entry {
        Label label{};
        Value value{};
    };

    std::span<const Entry> entries() const { return entries_; }

    const Value* find(Label label) const {
        const std::uint32_t position = positions_[bucket_of(label)];
        return position == vacant ? nullptr : &entries_[position].value;
    }

    /// Adding a label moves the other values.
    Value& operator[](Label label) {
        const std::uint32_t position = positions_[bucket_of(label)];
        return position == vacant ? add(label) : entries_[position].value;
    }

    void clear() {
        if (!entries_.empty()) std::ranges::fill(positions_, vacant);
        entries_.clear();
    }

private:
    static constexpr std::uint32_t vacant = label_limit;

    std::size_t bucket_of(Label label) const {
        const std::size_t mask = positions_.size() - 1;
        std::size_t bucket = mix(0, index_of(label)) & mask;
        while (positions_[bucket] != vacant && entries_[positions_[bucket]].label != label)
            bucket = (bucket + 1) & mask;
        return bucket;
    }

    Value& add(Label label) {
        if (2 * entries_.size() >= positions_.size()) {
            positions_.assign(2 * positions_.size(), vacant);
            for (std::uint32_t position = 0; position < entries_.size(); ++position) {
                positions_[bucket_of(entries_[position].label)] = position;
            }
        }
        positions_[bucket_of(label)] = static_cast<std::uint32_t>(entries_.size());
        return entries_.emplace_back(Entry{label}).value;
    }

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> positions_ = std::vector<std::uint32_t>(16, vacant);
};

}  // namespace stockade
