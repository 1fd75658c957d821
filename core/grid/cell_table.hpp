// A sparse map from a cell to the first tile in it.
//
// Cells are kept in small bricks, so that a tile's neighbours are in the same few cache lines and the hash table
// over the bricks stays small. A brick is recycled when its last cell empties.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/ids.hpp"

namespace stockade {

/// Where Grid keeps a tile. Unlike a label it is no part of the state.
using TileSlot = std::uint32_t;
constexpr TileSlot no_tile_slot = 0xFFFF'FFFF;

/// Cells must be in bounds, or next to one that is.
class CellTable {
public:
    TileSlot first_in(Cell cell) const {
        const Bucket& bucket = buckets_[bucket_for(brick_key(cell))];
        return bucket.key == no_key ? no_tile_slot : bricks_[bucket.brick][within_brick(cell)];
    }

    /// Returns the slot that was first before.
    TileSlot exchange_first(Cell cell, TileSlot slot);

    /// For a table whose cells are all empty. It keeps the memory, but a copy no longer pays for it.
    void forget_bricks();

private:
    static constexpr std::uint64_t no_key = ~std::uint64_t{0};
    static constexpr int bucket_bits_min = 4;

    using Brick = std::array<TileSlot, 32>;  ///< 4 cells wide and deep, and 2 high

    struct Bucket {
        std::uint64_t key = no_key;
        std::uint32_t brick = 0;
        std::uint32_t cells_used = 0;
    };

    static std::uint64_t brick_key(Cell cell) {
        const auto field = [](std::int32_t value) { return static_cast<std::uint64_t>(value) & 0x1F'FFFF; };
        return field(cell.x >> 2) | field(cell.y >> 1) << 21 | field(cell.z >> 2) << 42;
    }

    static std::size_t within_brick(Cell cell) { return (cell.x & 3) | (cell.z & 3) << 2 | (cell.y & 1) << 4; }

    std::size_t home_of(std::uint64_t key) const { return key * 0x9E37'79B9'7F4A'7C15 >> hash_shift_; }
    std::size_t after(std::size_t bucket) const { return (bucket + 1) & (buckets_.size() - 1); }

    /// The bucket that holds `key`, or the empty one where it would go. At least half of the buckets are empty.
    std::size_t bucket_for(std::uint64_t key) const {
        std::size_t bucket = home_of(key);
        while (buckets_[bucket].key != key && buckets_[bucket].key != no_key) bucket = after(bucket);
        return bucket;
    }

    std::size_t add_brick(std::uint64_t key);
    void drop_brick(std::size_t bucket);

    std::vector<Bucket> buckets_ = std::vector<Bucket>(std::size_t{1} << bucket_bits_min);
    int hash_shift_ = 64 - bucket_bits_min;
    std::vector<Brick> bricks_;
    std::vector<std::uint32_t> spare_bricks_;
};

}  // namespace stockade
