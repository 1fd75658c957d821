#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/construction/structure.hpp"

namespace stockade {

/// A world's structures, by label. One that goes leaves its memory to the next, so placing seldom allocates.
class Structures {
public:
    Structures() = default;
    ~Structures() = default;
    Structures(const Structures& other) { *this = other; }
    Structures(Structures&&) = default;
    Structures& operator=(Structures&&) = default;

    /// Copies only the structures in use, and reuses this one's spare memory for them.
    Structures& operator=(const Structures& other) {
        if (this == &other) return *this;
        if (pool_.size() < other.size_) pool_.resize(other.size_);
        std::ranges::copy(other.all(), pool_.begin());
        size_ = other.size_;
        positions_ = other.positions_;
        hashes_ = other.hashes_;
        hash_ = other.hash_;
        return *this;
    }

    /// In an order that follows from the actions so far, but is not that of the labels.
    std::span<const Structure> all() const { return {pool_.data(), size_}; }

    std::vector<const Structure*> by_label() const {
        std::vector<const Structure*> sorted;
        sorted.reserve(size_);
        for (const Structure& structure : all()) sorted.push_back(&structure);
        std::ranges::sort(sorted, {}, &Structure::label);
        return sorted;
    }

    const Structure* find(Label label) const {
        const std::size_t position = index_of(label) < positions_.size() ? positions_[index_of(label)] : absent;
        return position == absent ? nullptr : &pool_[position];
    }
    Structure* find(Label label) { return const_cast<Structure*>(std::as_const(*this).find(label)); }

    /// An empty site under a free label. Call `rehash` once it is filled in.
    Structure& insert(Label label, const StructureType& type) {
        STOCKADE_DEBUG_ASSERT(index_of(label) < label_limit && find(label) == nullptr);
        if (size_ == pool_.size()) pool_.emplace_back();
        if (index_of(label) >= positions_.size()) positions_.resize(index_of(label) + 1, absent);
        positions_[index_of(label)] = static_cast<std::uint32_t>(size_);
        hashes_.push_back(0);
        pool_[size_].reset(label, type);
        return pool_[size_++];
    }

    void erase(Label label) {
        STOCKADE_DEBUG_ASSERT(find(label) != nullptr);
        const std::uint32_t position = positions_[index_of(label)];
        hash_ -= hashes_[position];
        hashes_[position] = hashes_.back();
        hashes_.pop_back();
        if (position != --size_) std::swap(pool_[position], pool_[size_]);
        positions_[index_of(pool_[position].label())] = position;
        positions_[index_of(label)] = absent;
    }

    void clear() {
        for (const Structure& structure : all()) positions_[index_of(structure.label())] = absent;
        size_ = 0;
        hashes_.clear();
        hash_ = 0;
    }

    /// Updates the total hash after a change to `structure`.
    void rehash(const Structure& structure) {
        STOCKADE_DEBUG_ASSERT(find(structure.label()) == &structure);
        Hash& share = hashes_[positions_[index_of(structure.label())]];
        hash_ -= share;
        share = structure.hash();
        hash_ += share;
    }

    Hash hash() const { return hash_; }

    Hash hash_from_scratch() const {
        Hash sum = 0;
        for (const Structure& structure : all()) sum += structure.hash_from_scratch();
        return sum;
    }

private:
    static constexpr std::uint32_t absent = label_limit;

    std::vector<Structure> pool_;  ///< the first `size_` are in the world
    std::size_t size_ = 0;
    std::vector<std::uint32_t> positions_;
    std::vector<Hash> hashes_;
    Hash hash_ = 0;
};

}  // namespace stockade
