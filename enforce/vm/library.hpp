// The natives that belong to the language, and know nothing of a game.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

void bind_containers(Machine& machine);
void bind_strings(Machine& machine);
/// Between text and the other kinds.
void bind_conversions(Machine& machine);
/// Random numbers are left to the host, which keeps their state.
void bind_mathematics(Machine& machine);
void bind_vectors(Machine& machine);
void bind_matrices(Machine& machine);
void bind_geometry(Machine& machine);
/// Types as values, and members and calls by name.
void bind_reflection(Machine& machine);
void bind_callbacks(Machine& machine);
void bind_json(Machine& machine);

inline void bind_library(Machine& machine) {
    for (const auto bind : {bind_containers, bind_strings, bind_conversions, bind_mathematics, bind_vectors,
                            bind_matrices, bind_geometry, bind_reflection, bind_callbacks, bind_json}) {
        bind(machine);
    }
}

/// Binds a native that changes nothing but its `out` arguments.
inline void bind_pure(Machine& machine, std::string name, Native native) {
    machine.bind(std::move(name), std::move(native), Effect::none);
}

/// Binds a method that changes the container, string or vector that it is called on.
inline void bind_mutator(Machine& machine, std::string name, Native native) {
    machine.bind(std::move(name), std::move(native), Effect::receiver);
}

inline Value count_value(std::size_t count) { return Value::of(static_cast<std::int32_t>(count)); }

/// The items of the container in that argument, all of which the native depends on. A null has none.
inline std::span<Value> read_items(Call& call, std::size_t at) {
    const Object* const container = call.machine.heap.find(call[at]);
    const std::span<Value> items = container == nullptr ? std::span<Value>() : container->items;
    call.machine.charge_for_scan(items.size());
    for (Value& item : items) call.depend_on(item);
    return items;
}

/// The items of the container in that argument, for a native that only writes or moves them.
inline std::span<Value> items_of(Call& call, std::size_t at) {
    const Object* const container = call.machine.heap.find(call[at]);
    return container == nullptr ? std::span<Value>() : container->items;
}

/// The fields that a serializer writes, in order: all but those marked `[NonSerialized()]`.
std::vector<const Variable*> serialized_fields(Machine& machine, const Type& type);
/// An object for a serializer to read into, with its fields' initial values. Whether the game runs its constructors
/// is unknown, so if it has any, the fields that are not read are tainted.
Object& allocate_for_reading(Machine& machine, Type& type);

/// The members of a `Param` object, in order.
std::vector<Value> unpack_parameters(Machine& machine, const Value& parameters);

}  // namespace stockade::enforce
