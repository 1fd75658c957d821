// The natives that belong to the language, and know nothing of a game.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

void bind_containers(Machine& machine);
void bind_strings(Machine& machine);
/// Random numbers are left to the host, which keeps their state.
void bind_mathematics(Machine& machine);
/// Types as values, calls by name, and lists of callbacks.
void bind_reflection(Machine& machine);

inline void bind_library(Machine& machine) {
    bind_containers(machine);
    bind_strings(machine);
    bind_mathematics(machine);
    bind_reflection(machine);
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

/// The members of a `Param` object, in order.
std::vector<Value> unpack_parameters(Machine& machine, const Value& parameters);

}  // namespace stockade::enforce
