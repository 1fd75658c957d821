#pragma once

#include <malloc.h>

namespace stockade {

inline double heap_bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace stockade
