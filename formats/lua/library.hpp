// The few globals that a tile table may use. None reaches outside the file.
#pragma once

#include "formats/lua/value.hpp"

namespace stockade::lua {

Table& make_library(Heap& heap);

}  // namespace stockade::lua
