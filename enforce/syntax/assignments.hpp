#pragma once

#include <unordered_set>

#include "enforce/syntax/syntax.hpp"

namespace stockade::enforce {

/// The name of every variable that a mod's script may set: by assigning to it, or by passing it to a function. It goes
/// by names alone, so it errs towards too many.
std::unordered_set<Name> names_that_mods_may_set(const Syntax& syntax);

}  // namespace stockade::enforce
