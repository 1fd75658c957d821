#pragma once

#include <cstddef>
#include <cstdlib>

namespace stockade::lua {

constexpr std::size_t memory_bytes_max = std::size_t{256} << 20;

/// Lua's allocator, for an `Owner` that counts its `bytes`. For a new block, `old_size` is the kind of object.
template <class Owner>
void* allocate_within_the_limit(void* owner, void* block, std::size_t old_size, std::size_t size) {
    std::size_t& bytes = static_cast<Owner*>(owner)->bytes;
    const std::size_t others = bytes - (block ? old_size : 0);
    if (size > memory_bytes_max - others) return nullptr;
    if (size == 0) std::free(block);
    void* moved = size == 0 ? nullptr : std::realloc(block, size);
    if (size == 0 || moved) bytes = others + size;
    return moved;
}

}  // namespace stockade::lua
