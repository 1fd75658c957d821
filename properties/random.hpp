#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "core/hash.hpp"

namespace stockade {

/// Gives equal numbers on every platform, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    std::uint64_t next() {
        state_ += 0xA076'1D64'78BD'642F;
        return folded_product(state_, state_ ^ 0xE703'7ED1'A0B4'28DB);
    }

    /// From 0 to `bound` - 1, for a bound under 2^32; 0 for a bound of 0.
    std::uint32_t below(std::uint64_t bound) { return static_cast<std::uint32_t>((next() >> 32) * bound >> 32); }
    std::int32_t between(std::int32_t least, std::int32_t most) {
        return least + static_cast<std::int32_t>(below(most - least + 1));
    }
    bool one_in(std::uint32_t odds) { return below(odds) == 0; }
    bool percent(std::uint32_t chance) { return below(100) < chance; }

    /// `values` is not empty.
    template <class Range>
    const auto& pick(const Range& values) {
        return values[below(values.size())];
    }
    template <class Value>
    Value pick(std::initializer_list<Value> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace stockade
