// State hashes. They are made of values, never of memory, so they are the same on every platform.
//
// The hash of a collection is the sum of its elements' hashes: order does not matter, and a change costs one
// subtraction and one addition.
#pragma once

#include <cstdint>
#include <string_view>

namespace stockade {

using Hash = std::uint64_t;

/// Folds the two halves of a 128-bit product, so that every input bit reaches every output bit.
constexpr Hash folded_product(std::uint64_t left, std::uint64_t right) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = static_cast<Wide>(left) * right;
    return static_cast<Hash>(product) ^ static_cast<Hash>(product >> 64);
}

constexpr Hash mix(Hash seed, std::uint64_t value) {
    return folded_product((seed ^ value) + 0x2D35'8DCC'AA6C'78A5, 0x9E37'79B9'7F4A'7C15);
}

/// The hash of integers, enums and flags, in order.
template <class... Values>
constexpr Hash hash_of(Values... values) {
    Hash hash = 0;
    ((hash = mix(hash, static_cast<std::uint64_t>(values))), ...);
    return mix(hash, sizeof...(values));
}

Hash hash_bytes(std::string_view bytes);

}  // namespace stockade
