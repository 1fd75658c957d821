#pragma once

#include <array>
#include <cstdint>

#include "core/hash.hpp"

namespace stockade {

constexpr int sync_word_bits = 31;  // the game keeps each word in a signed int
constexpr int sync_word_count = 3;
constexpr int sync_id_max = sync_word_count * sync_word_bits;

constexpr bool has_sync_bit(std::int32_t id) { return id >= 1 && id <= sync_id_max; }

/// All that a save or a client is told about which parts stand: one bit for each id from 1 to 93.
struct SyncWords {
    std::array<std::uint32_t, sync_word_count> words{};

    constexpr void set(std::int32_t id) {
        if (has_sync_bit(id)) words[word_of(id)] |= bit_of(id);
    }
    constexpr void clear(std::int32_t id) {
        if (has_sync_bit(id)) words[word_of(id)] &= ~bit_of(id);
    }
    constexpr bool test(std::int32_t id) const { return has_sync_bit(id) && (words[word_of(id)] & bit_of(id)) != 0; }

    /// False if a sign bit is set, which only damaged data can do.
    constexpr bool valid() const { return (words[0] | words[1] | words[2]) >> sync_word_bits == 0; }

    constexpr Hash hash() const { return mix(Hash{words[0]} << 32 | words[1], 0) + words[2]; }
    constexpr bool operator==(const SyncWords&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & words;
    }

private:
    static constexpr int word_of(std::int32_t id) { return (id - 1) / sync_word_bits; }
    static constexpr std::uint32_t bit_of(std::int32_t id) { return 1U << ((id - 1) % sync_word_bits); }
};

}  // namespace stockade
