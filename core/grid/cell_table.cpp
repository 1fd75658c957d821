#include "core/grid/cell_table.hpp"

#include <utility>

#include "base/assert.hpp"

namespace stockade {

TileSlot CellTable::exchange_first(Cell cell, TileSlot slot) {
    const std::uint64_t key = brick_key(cell);
    std::size_t index = bucket_for(key);
    if (buckets_[index].key == no_key) index = add_brick(key);
    Bucket& bucket = buckets_[index];
    const TileSlot before = std::exchange(bricks_[bucket.brick][within_brick(cell)], slot);
    if (slot != no_tile_slot) ++bucket.cells_used;
    if (before != no_tile_slot) --bucket.cells_used;
    if (bucket.cells_used == 0) drop_brick(index);
    return before;
}

void CellTable::forget_bricks() {
    STOCKADE_DEBUG_ASSERT(spare_bricks_.size() == bricks_.size());
    bricks_.clear();
    spare_bricks_.clear();
}

std::size_t CellTable::add_brick(std::uint64_t key) {
    if (spare_bricks_.empty()) {
        spare_bricks_.push_back(static_cast<std::uint32_t>(bricks_.size()));
        bricks_.emplace_back().fill(no_tile_slot);
    }
    if (2 * bricks_.size() > buckets_.size()) {
        --hash_shift_;
        for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()))) {
            if (bucket.key != no_key) buckets_[bucket_for(bucket.key)] = bucket;
        }
    }
    const std::size_t index = bucket_for(key);
    STOCKADE_DEBUG_ASSERT(buckets_[index].key == no_key);
    buckets_[index] = {.key = key, .brick = spare_bricks_.back()};
    spare_bricks_.pop_back();
    return index;
}

void CellTable::drop_brick(std::size_t bucket) {
    STOCKADE_DEBUG_ASSERT(buckets_[bucket].key != no_key && buckets_[bucket].cells_used == 0);
    spare_bricks_.push_back(buckets_[bucket].brick);
    // Later keys move back over the hole, so that there are no tombstones to slow a long session down.
    const std::size_t wrap = buckets_.size() - 1;
    std::size_t hole = bucket;
    for (std::size_t later = after(hole); buckets_[later].key != no_key; later = after(later)) {
        const bool probed_past_hole = ((later - home_of(buckets_[later].key)) & wrap) >= ((later - hole) & wrap);
        if (probed_past_hole) buckets_[std::exchange(hole, later)] = buckets_[later];
    }
    buckets_[hole] = {};
}

}  // namespace stockade
