// The parts of a file that have no bearing on its values: types, and the bodies of functions.
#pragma once

#include "formats/lua/tokens.hpp"

namespace stockade::lua {

void skip_type(Tokens& tokens);

/// From an opening bracket of any kind, `<` included, to just past its partner.
void skip_brackets(Tokens& tokens);

/// From just after the word `function`, which is at `start`, to just past its `end`.
void skip_function(Tokens& tokens, Position start);

}  // namespace stockade::lua
