// A script's failure in the words of a finding.
#pragma once

#include <span>

#include "engines/dayz/script_types.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

/// Its subject is the function that failed, with no type yet.
Finding finding_of(const Failure& failure, const enforce::Program& program);

/// Whether any function on its stack is a mod's.
bool is_in_a_mod(const Failure& failure);

/// Whether both went wrong in one way at one line, even on two servers.
bool are_alike(const Failure& one, const Failure& other);
bool has_alike(std::span<const Failure> failures, const Failure& wanted);

}  // namespace stockade::dayz
