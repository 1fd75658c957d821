#include "base/leftovers.hpp"

#include <utility>

#include "base/assert.hpp"

namespace stockade {

Leftover::Leftover(std::string path) : path_(std::move(path)) {
    STOCKADE_ASSERT(!path_.empty());
    for (std::atomic<const char*>& entry : paths) {
        const char* vacant = nullptr;
        if (!entry.compare_exchange_strong(vacant, path_.c_str())) continue;
        entry_ = &entry;
        break;
    }
}

Leftover::~Leftover() {
    if (entry_ != nullptr) *entry_ = nullptr;
}

}  // namespace stockade
