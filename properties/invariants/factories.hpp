// The built-in invariants, each under the name that users see.
#pragma once

#include "properties/invariant.hpp"

namespace stockade {

extern const InvariantFactory sync_round_trip;
extern const InvariantFactory cascade_complete;
extern const InvariantFactory gate_exception;
extern const InvariantFactory no_conflict;
extern const InvariantFactory action_takes_effect;
extern const InvariantFactory materials_conserved;
extern const InvariantFactory no_script_error;
extern const InvariantFactory clients_converge;
extern const InvariantFactory no_overlap;
extern const InvariantFactory two_point_support;
extern const InvariantFactory collapse_minimal;
extern const InvariantFactory refusal_changes_nothing;
extern const InvariantFactory replay_deterministic;

}  // namespace stockade
