// An engine other than the core, and what is asked of it. Its invariants need none of its game's rules.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "properties/black_box/engine.hpp"
#include "properties/own_invariant.hpp"
#include "properties/target.hpp"

namespace stockade {

enum class EngineInvariant : std::uint8_t {
    no_engine_failure,
    replay_deterministic,
    refusal_changes_nothing,
    action_takes_effect,
    no_overlap,
    nothing_floats,
    collapse_minimal,
    history_independent,
    order_independent,
    owner_only,
    sync_round_trip,
    clients_converge,
    cascade_complete,
    gate_exception,
    no_conflict,
    materials_conserved,
    matches_core,
};

constexpr std::array<std::string_view, index_of(EngineInvariant::matches_core) + 1> engine_invariant_names = {
    "no-engine-failure",   "replay-deterministic", "refusal-changes-nothing", "action-takes-effect", "no-overlap",
    "nothing-floats",      "collapse-minimal",     "history-independent",     "order-independent",   "owner-only",
    "sync-round-trip",     "clients-converge",     "cascade-complete",        "gate-exception",      "no-conflict",
    "materials-conserved", "matches-core"};

constexpr std::string_view name_of(EngineInvariant invariant) { return engine_invariant_names[index_of(invariant)]; }

struct EngineSetup {
    /// A fresh one, which shares no state with any other. Many threads may call it at once.
    std::function<std::unique_ptr<Engine>(const WorldSetup&)> make;
    /// Its `open` and `invariants` are left for `black_box_target` to fill in.
    Target target;
    /// By EngineInvariant. Those that are off here need a description, or `--lockstep`.
    std::bitset<engine_invariant_names.size()> invariants{~(1U << index_of(EngineInvariant::order_independent) |
                                                            1U << index_of(EngineInvariant::owner_only) |
                                                            1U << index_of(EngineInvariant::matches_core))};
    OwnInvariants own;

    bool checks(EngineInvariant invariant) const { return invariants[index_of(invariant)]; }
    bool leaves_out(std::string_view id) const {
        const auto* const name = std::ranges::find(engine_invariant_names, id);
        return name != engine_invariant_names.end() && !invariants[name - engine_invariant_names.begin()];
    }
    /// Throws InputError if it names none of these invariants.
    void leave_out(std::span<const std::string> names);
    const Traits& traits() const { return target.traits; }
};

/// For an engine that names its types and describes itself, as the protocol has it. Throws InputError.
EngineSetup described_setup(decltype(EngineSetup::make) make, Target target, std::string_view description);

/// An engine under the black-box checks. A step is checked for what it shows at once. The rest needs experiments that
/// spoil the world, so they come at the end of a game, and at earlier moments by playing up to each again.
Target black_box_target(EngineSetup setup);

}  // namespace stockade
