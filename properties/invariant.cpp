#include "properties/invariant.hpp"

#include "properties/invariants/factories.hpp"

namespace stockade {

Invariant::Invariant(const Triggers& triggers)
    : on_refusals_(triggers.refusals), on_every_step_(triggers.every_step), on_parts_(triggers.parts) {
    static_assert(event_kind_count <= 64);
    for (const EventKind kind : triggers.events) events_ |= std::uint64_t{1} << index_of(kind);
}

std::vector<std::string> names_of(const Invariants& invariants) {
    std::vector<std::string> names;
    names.reserve(invariants.size());
    for (const InvariantFactory& invariant : invariants) names.push_back(invariant.name);
    return names;
}

Invariants standard_invariants() {
    return {
        sync_round_trip,     cascade_complete,        gate_exception,       no_conflict, action_takes_effect,
        materials_conserved, no_script_error,         clients_converge,     no_overlap,  two_point_support,
        collapse_minimal,    refusal_changes_nothing, replay_deterministic,
    };
}

}  // namespace stockade
