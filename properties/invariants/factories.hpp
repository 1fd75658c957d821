// The built-in invariants, each under the name that users see.
#pragma once

#include <memory>

#include "properties/invariant.hpp"

namespace stockade {

std::unique_ptr<Invariant> sync_round_trip(const WorldSetup& setup);
std::unique_ptr<Invariant> cascade_complete(const WorldSetup& setup);
std::unique_ptr<Invariant> gate_exception(const WorldSetup& setup);
std::unique_ptr<Invariant> no_conflict(const WorldSetup& setup);
std::unique_ptr<Invariant> action_takes_effect(const WorldSetup& setup);
std::unique_ptr<Invariant> materials_conserved(const WorldSetup& setup);
std::unique_ptr<Invariant> no_script_error(const WorldSetup& setup);
std::unique_ptr<Invariant> clients_converge(const WorldSetup& setup);
std::unique_ptr<Invariant> no_overlap(const WorldSetup& setup);
std::unique_ptr<Invariant> two_point_support(const WorldSetup& setup);
std::unique_ptr<Invariant> collapse_minimal(const WorldSetup& setup);
std::unique_ptr<Invariant> refusal_changes_nothing(const WorldSetup& setup);
std::unique_ptr<Invariant> replay_deterministic(const WorldSetup& setup);

}  // namespace stockade
