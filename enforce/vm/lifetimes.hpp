// An object that a script makes lives while a `ref`, a local or an argument holds it. Then its destructors run, and
// every other reference to it reads as null. As in the game, objects that own each other never die.
//
// Values stay plain data. Only the references that the heap and the statics own are counted, and an object with none
// goes on a list. That list is traced against the stack where an end could show: after a call, and after a statement.
// This is Deutsch and Bobrow's deferred reference counting.
//
// Whatever the host makes, or is given by a script, is pinned, and lives until the host destroys it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "enforce/vm/heap.hpp"

namespace stockade::enforce {

class Machine;

class Lifetimes {
public:
    Lifetimes(Machine& machine, Heap& heap) : machine_(machine), heap_(heap) {}

    // For natives and hosts.

    /// Pins every object of this class that scripts will make. It must be set before anything runs.
    const Type* pinned_class = nullptr;

    void pin(const Value& value) {
        if (Object* const object = counted(value)) object->is_counted = false;
    }
    /// Keeps an object alive until a matching `release`.
    void retain(const Value& value);
    void release(const Value& value);
    /// To be called for items that have just entered a container, and for those that are about to leave it.
    void retain_items(const Object& container, std::size_t first, std::size_t count = SIZE_MAX);
    void release_items(const Object& container, std::size_t first, std::size_t count = SIZE_MAX);
    /// Says that a weak reference to it is kept somewhere.
    void watch(const Value& value) {
        if (Object* const object = counted(value)) object->is_watched = true;
    }

    // For the machine.

    /// Takes charge of a new object, which is a temporary until something stores it.
    void adopt(Object& object, ArgumentSet weak_arguments);
    /// To be called before `value` replaces `old` in a variable. `holder` is null for a static.
    void note_store(const Variable* variable, const Object* holder, const Value& old, const Value& value);
    void note_overwritten_local(const Value& old) { is_due_ = is_due_ || is_unowned(old); }
    /// Lets go of all that a dead object owned.
    void release_members(const Object& object);
    bool has_destructor(Type& type) { return shape_of(type).has_destructor; }

    /// A temporary is kept until the statement that made it ends.
    void add_temporary(const Value& value) {
        if (counted(value) != nullptr) temporaries_.push_back(value.handle());
    }
    std::size_t temporary_count() const { return temporaries_.size(); }
    void end_temporaries_after(std::size_t count) {
        for (; temporaries_.size() > count; temporaries_.pop_back())
            note_overwritten_local(Value::of(temporaries_.back()));
    }
    /// Frees the unowned objects that neither `stack` nor a temporary holds.
    void sweep(std::span<const Value> stack) {
        if (is_due_ || stack.size() < slots_in_use_) sweep_now(stack);
    }
    /// For when the heap has gone back to an image.
    void forget();

private:
    /// A field, or a container's keys or items. It owns its object unless `argument` is weak in the holder.
    struct Member {
        std::uint32_t index = 0;
        ArgumentSet argument = 0;
    };

    struct Shape {
        bool is_known = false;
        bool has_destructor = false;
        bool belongs_to_the_engine = false;
        ArgumentSet inherited_weak_arguments = 0;  ///< as in `class Basket: array<Egg>`
        bool follows_arguments = false;            ///< its items own their objects as its template's arguments say
        std::vector<Member> owning_fields;         ///< by index
    };

    struct Unowned {
        Handle handle{};
        std::size_t slot = SIZE_MAX;  ///< where on the stack it was last seen
    };

    Object* counted(const Value& value) {
        Object* const object = value.kind == Kind::object ? heap_.find(value) : nullptr;
        return object != nullptr && object->is_counted ? object : nullptr;
    }
    bool is_unowned(const Value& value) {
        const Object* const object = counted(value);
        return object != nullptr && object->owners == 0;
    }
    const Shape& shape_of(Type& type);
    void add_fields(Shape& shape, const Type& type, bool follows_arguments);
    bool owns(const Variable* variable, const Object* holder);
    bool owns_item(const Object& container, std::size_t position);
    void list_as_unowned(Object& object);
    void sweep_now(std::span<const Value> stack);
    bool is_held(Unowned& entry, std::span<const Value> stack);

    Machine& machine_;
    Heap& heap_;
    std::deque<Shape> shapes_;  ///< by type
    std::vector<Unowned> unowned_;
    std::vector<Handle> temporaries_;
    std::size_t slots_in_use_ = 0;  ///< one past the highest that keeps an unowned object
    bool is_due_ = false;
    bool is_sweeping_ = false;
};

}  // namespace stockade::enforce
