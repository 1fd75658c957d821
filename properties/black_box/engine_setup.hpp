// An engine other than the core, and what is asked of it. Its invariants need none of its game's rules.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "properties/engine.hpp"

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
    sync_round_trip,
    clients_converge,
    cascade_complete,
    gate_exception,
    no_conflict,
    materials_conserved,
    matches_core,
};

constexpr std::array<std::string_view, index_of(EngineInvariant::matches_core) + 1> engine_invariant_names = {
    "no-engine-failure",   "replay-deterministic", "refusal-changes-nothing",
    "action-takes-effect", "no-overlap",           "nothing-floats",
    "collapse-minimal",    "history-independent",  "sync-round-trip",
    "clients-converge",    "cascade-complete",     "gate-exception",
    "no-conflict",         "materials-conserved",  "matches-core"};

constexpr std::string_view name_of(EngineInvariant invariant) { return engine_invariant_names[index_of(invariant)]; }

struct EngineSetup {
    std::string name;  ///< the same for all shards of one campaign
    /// A fresh one, which shares no state with any other. Many threads may call it at once.
    std::function<std::unique_ptr<Engine>(const WorldSetup&)> make;
    std::vector<std::string> types;  ///< to play; if there are none, the content says
    Milliseconds settle = 10'000;    ///< how long its game may take to finish a collapse, or to tell its clients
    /// It lists slots, zones and gates just as the core would, so moves are planned from that, and lockstep compares
    /// it.
    bool lists_in_full = false;
    bool plays_own_actions = false;  ///< it takes `use`
    /// By EngineInvariant. All but the last are on.
    std::bitset<engine_invariant_names.size()> invariants{(1U << index_of(EngineInvariant::matches_core)) - 1};

    bool checks(EngineInvariant invariant) const { return invariants[index_of(invariant)]; }

    std::vector<std::string> invariant_names() const {
        std::vector<std::string> names;
        for (std::size_t index = 0; index < invariants.size(); ++index) {
            if (invariants[index]) names.emplace_back(engine_invariant_names[index]);
        }
        return names;
    }
};

}  // namespace stockade
