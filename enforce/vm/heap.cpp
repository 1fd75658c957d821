#include "enforce/vm/heap.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "enforce/vm/taints.hpp"

namespace stockade::enforce {

// Reserving everything keeps objects from moving. It costs nothing, since the system gives pages as they are touched.
Heap::Heap() {
    objects_.reserve(heap_objects_max);
    values_.reserve(heap_values_max);
    objects_.emplace_back();
}

std::span<Value> Heap::allocate(std::size_t count) {
    if (count > heap_values_max - values_.size()) throw OutOfMemory();
    values_.resize(values_.size() + count);
    return std::span(values_).last(count);
}

Object& Heap::add(Type& type, std::span<Function* const> methods, std::span<const Value> fields) {
    if (objects_.size() == heap_objects_max) throw OutOfMemory();
    const std::span<Value> kept = allocate(fields.size());
    std::ranges::copy(fields, kept.begin());
    return objects_.emplace_back(Object{&type, methods, kept});
}

void Heap::resize(Object& container, std::size_t count, Value filler) {
    forget_keys(container);
    grow(container, count, filler);
}

std::optional<std::size_t> Heap::position_of_key(Object& map, const Value& key) {
    constexpr std::size_t items_min = 64;
    constexpr std::size_t searches_min = 16;
    if (map.items.size() < items_min) return std::nullopt;
    map.has_an_index = true;
    Index& index = indexes_[handle_of(map)];
    if (++index.searches < searches_min || map.items[0].kind != key.kind) return std::nullopt;
    for (; index.items_entered + 1 < map.items.size(); index.items_entered += 2) {
        const Value& each = map.items[index.items_entered];
        if (each.kind != key.kind || Taints::is_guess(each.taint)) return std::nullopt;
        index.positions.emplace(each.first, index.items_entered);
    }
    const auto found = index.positions.find(key.first);
    return found == index.positions.end() ? map.items.size() : found->second;
}

void Heap::grow(Object& container, std::size_t count, Value filler) {
    STOCKADE_DEBUG_ASSERT(container.items.size() <= container.capacity);
    const std::size_t before = container.items.size();
    Value* first = container.items.data();
    if (count > container.capacity) {
        const std::span<Value> grown = allocate(std::max({count, 2 * before, std::size_t{4}}));
        std::ranges::copy(container.items, grown.begin());
        container.capacity = static_cast<std::uint32_t>(grown.size());
        first = grown.data();
    }
    container.items = {first, count};
    if (count > before) std::ranges::fill(container.items.subspan(before), filler);
}

void Heap::restore(const Image& image) {
    STOCKADE_ASSERT(!image.objects.empty() && image.objects.size() <= heap_objects_max);
    STOCKADE_ASSERT(image.values.size() <= heap_values_max);
    indexes_.clear();
    objects_.assign(image.objects.begin(), image.objects.end());
    values_.assign(image.values.begin(), image.values.end());
}

}  // namespace stockade::enforce
