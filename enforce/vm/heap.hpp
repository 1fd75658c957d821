// The memory of running scripts. No memory is reused until the whole heap goes back to an earlier image, and nothing
// moves, so an image is a copy of two blocks. An object that scripts see die is only marked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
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

    // These are Lifetimes' own.
    Taint taint_of_life = Taint::none;  ///< a guess has had a hand in what owns it
    std::uint32_t owners = 0;           ///< the fields, items and statics that own it
    ArgumentSet weak_arguments = 0;     ///< of its template
    bool is_counted : 1 = false;        ///< a script made it, and it lives only while something owns it
    bool is_unowned : 1 = false;        ///< it is on the list of those that only the stack may be keeping
    bool is_watched : 1 = false;        ///< a weak reference or a destructor would show its end
    bool is_dying : 1 = false;
    bool has_an_index : 1 = false;  ///< of its keys, which is the Heap's own
    bool was_freed : 1 = false;     ///< it died for want of an owner, and was not deleted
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
    void append(Object& container, Value value) { grow(container, container.items.size() + 1, value); }

    /// Where a number, a string or a type stands among a map's items, or their count if it is no key. None if the map
    /// is better searched in order: it is small or seldom asked, or has a key that is of another kind or is a guess.
    std::optional<std::size_t> position_of_key(Object& map, const Value& key);
    /// To be called when a map's keys change in any way but by `resize` or `append`.
    void forget_keys(Object& map) {
        if (map.has_an_index) indexes_.erase(handle_of(map));
        map.has_an_index = false;
    }

    std::span<Object> objects() { return objects_; }
    std::size_t bytes() const { return objects_.size() * sizeof(Object) + values_.size() * sizeof(Value); }
    Image image() const { return {objects_, values_}; }
    /// `image` must be of this heap.
    void restore(const Image& image);

private:
    struct Index {
        std::size_t searches = 0;
        std::size_t items_entered = 0;
        std::unordered_map<std::uint32_t, std::uint32_t> positions;
    };

    std::span<Value> allocate(std::size_t count);
    void grow(Object& container, std::size_t count, Value filler);

    std::vector<Object> objects_;
    std::vector<Value> values_;
    std::unordered_map<Handle, Index> indexes_;
};

}  // namespace stockade::enforce
