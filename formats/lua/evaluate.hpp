// Works out the values that a Lua or Luau module defines, without running it.
//
// Statements are read once, in order, so the time is linear in the file. A statement whose effect cannot be known
// that way, such as a loop, is an error: reading past it could give a tile the wrong value in silence.
#pragma once

#include "formats/lua/value.hpp"

namespace stockade::lua {

struct Module {
    const Table& variables;  ///< locals and globals alike
    Value returned;
};

/// Throws InputError.
Module evaluate(const Source& source, Heap& heap);

}  // namespace stockade::lua
