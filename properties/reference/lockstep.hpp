#pragma once

#include "properties/invariant.hpp"

namespace stockade {

/// `matches-reference`: the reference model, given the same actions, has the same verdicts, events and state, and
/// clients fall quiet and then see its state. A run reports only the first step at which they differ.
extern const InvariantFactory matches_reference;

/// `invariants`, and then that one.
Invariants with_reference(Invariants invariants = standard_invariants());

}  // namespace stockade
