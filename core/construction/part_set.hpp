#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/ids.hpp"

namespace stockade {

/// Some of the 128 parts of one structure type. It iterates in config order.
class PartSet {
public:
    constexpr PartSet() = default;

    /// The set of one part; empty for `PartIndex::none`.
    static constexpr PartSet of(PartIndex part) {
        const std::uint64_t bit = std::uint64_t{1} << (index_of(part) % 64);
        return {index_of(part) / 64 == 0 ? bit : 0, index_of(part) / 64 == 1 ? bit : 0};
    }

    constexpr bool empty() const { return (low_ | high_) == 0; }
    constexpr std::size_t size() const { return std::popcount(low_) + std::popcount(high_); }
    constexpr bool contains(PartIndex part) const { return intersects(of(part)); }
    constexpr bool contains_all(PartSet other) const { return (other - *this).empty(); }
    constexpr bool intersects(PartSet other) const { return !(*this & other).empty(); }

    /// The first in config order, or `PartIndex::none`.
    constexpr PartIndex first() const { return empty() ? PartIndex::none : *begin(); }

    /// Which of the four parts from position 4 * `group` it has, as bits.
    constexpr std::size_t group_of_four(std::size_t group) const {
        return (group < 16 ? low_ : high_) >> (4 * group % 64) & 15;
    }

    constexpr void insert(PartIndex part) { *this |= of(part); }
    constexpr void erase(PartIndex part) { *this = *this - of(part); }

    constexpr PartSet operator|(PartSet other) const { return {low_ | other.low_, high_ | other.high_}; }
    constexpr PartSet operator&(PartSet other) const { return {low_ & other.low_, high_ & other.high_}; }
    constexpr PartSet operator^(PartSet other) const { return {low_ ^ other.low_, high_ ^ other.high_}; }
    constexpr PartSet operator-(PartSet other) const { return {low_ & ~other.low_, high_ & ~other.high_}; }
    constexpr PartSet& operator|=(PartSet other) { return *this = *this | other; }
    constexpr bool operator==(const PartSet&) const = default;

    class Iterator {
    public:
        constexpr Iterator(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}
        constexpr PartIndex operator*() const {
            return id_at<PartIndex>(low_ != 0 ? std::countr_zero(low_) : 64 + std::countr_zero(high_));
        }
        constexpr Iterator& operator++() {
            high_ &= high_ - (low_ == 0 ? 1 : 0);
            low_ &= low_ - 1;
            return *this;
        }
        constexpr bool operator==(const Iterator&) const = default;

    private:
        std::uint64_t low_;
        std::uint64_t high_;
    };
    constexpr Iterator begin() const { return {low_, high_}; }
    static constexpr Iterator end() { return {0, 0}; }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & low_ & high_;
    }

private:
    constexpr PartSet(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

/// Parts that must all stand. One that the type does not have counts as never built.
struct Requirement {
    PartSet parts;
    bool names_unknown_part = false;

    constexpr void add(PartIndex part) {
        parts.insert(part);
        names_unknown_part = names_unknown_part || part == PartIndex::none;
    }
    constexpr bool met_by(PartSet built) const { return built.contains_all(parts) && !names_unknown_part; }
};

}  // namespace stockade
