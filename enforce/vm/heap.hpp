// The memory of running scripts. Nothing is freed until the whole heap goes back to an earlier image, and nothing
// moves, so an image is a copy of two blocks. References are not counted: see docs/scripts.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

constexpr std::size_t heap_values_max = std::size_t{1} << 23;
constexpr std::size_t heap_objects_max = std::size_t{1} << 21;

struct OutOfMemory {};

struct Object {
    Type* type = nullptr;  ///< null once it is deleted
    std::span<Function* const> methods;
    std::span<Value> fields;
    std::span<Value> items;  ///< what a container holds, a map's keys and values by turns; or a native's state
    std::uint32_t capacity = 0;
    std::uint32_t peer = 0;     ///< the host's number for the entity or stream behind it; 0 if it has none
    Taint taint = Taint::none;  ///< says that its items may be missing or wrong
    bool is_dropped = false;    ///< a mod has let go of it, so the game may have freed it
};

class Heap {
public:
    struct Image {
        std::vector<Object> objects;
        std::vector<Value> values;
    };

    Heap();

    /// Null for a null handle and for a deleted object.
    Object* find(Handle handle) {
        Object& object = objects_[static_cast<std::size_t>(handle)];
        return object.type == nullptr ? nullptr : &object;
    }
    Object* find(const Value& value) { return find(value.handle()); }
    Handle handle_of(const Object& object) const { return static_cast<Handle>(&object - objects_.data()); }

    // These three throw OutOfMemory.
    Object& add(Type& type, std::span<Function* const> methods, std::span<const Value> fields);
    void resize(Object& container, std::size_t count, Value filler);
    void append(Object& container, Value value) { resize(container, container.items.size() + 1, value); }

    std::span<Object> objects() { return objects_; }
    std::size_t bytes() const { return objects_.size() * sizeof(Object) + values_.size() * sizeof(Value); }
    Image image() const { return {objects_, values_}; }
    /// `image` must be of this heap.
    void restore(const Image& image);

private:
    std::span<Value> allocate(std::size_t count);

    std::vector<Object> objects_;
    std::vector<Value> values_;
};

}  // namespace stockade::enforce
