#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/names.hpp"

namespace stockade {

/// How many of each item lie on the ground, anywhere.
class Ground {
public:
    explicit Ground(const NameTable<ItemIndex>& items) : items_(&items), counts_(items.size()) {}

    std::int64_t operator[](ItemIndex item) const { return counts_[index_of(item)]; }
    std::span<const std::int64_t> counts() const { return counts_; }

    void add(ItemIndex item, std::int64_t count) {
        const std::int64_t added = std::min(count, total_max - (*this)[item]);
        counts_[index_of(item)] += added;
        hash_ += items_->key(item) * static_cast<Hash>(added);
    }

    void clear() {
        std::ranges::fill(counts_, 0);
        hash_ = 0;
    }

    Hash hash() const { return hash_; }

    Hash hash_from_scratch() const {
        Hash sum = 0;
        for (std::size_t item = 0; item < counts_.size(); ++item) {
            sum += items_->key(id_at<ItemIndex>(item)) * static_cast<Hash>(counts_[item]);
        }
        return sum;
    }

private:
    const NameTable<ItemIndex>* items_;
    std::vector<std::int64_t> counts_;
    Hash hash_ = 0;
};

}  // namespace stockade
