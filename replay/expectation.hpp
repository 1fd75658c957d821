// A scenario's `expect` lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/world.hpp"
#include "properties/checked_game.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

struct Expectation {
    enum class Kind : std::uint8_t {
        verdict,
        built,
        sync,
        gate,
        slot,
        ground,
        gone,
        tiles,
        violation,
        health,
        value,
        no_error
    };

    Kind kind = Kind::verdict;
    SourceLocation where;
    std::string text;  ///< its line
    Label label{};
    Verdict verdict{};
    bool takes_any_refusal = false;  ///< `expect refused` with no reason
    std::vector<PartName> parts;
    SyncWords sync;
    GateState gate{};
    SlotName slot{};
    ZoneName zone{};
    std::int64_t count = 0;  ///< in the slot, or on the ground; or the zone's Health
    std::vector<Label> tiles;
    std::string name;  ///< of an item, a value, an invariant or a script's function
    std::string value;
    std::optional<ClientIndex> client;
};

struct Judgement {
    std::optional<std::string> mismatch;  ///< how the game differs from what was expected, if it does
    bool was_made = true;                 ///< false if the target has no such thing, or has failed
};

/// Whether the state is known to have the detail that an expectation is about.
bool can_tell(const StateView& state, const Expectation& expectation);

/// `last` is the result of the step that it follows. Not for `Kind::violation`, which only a replay can answer.
Judgement judge(const Expectation& expectation, CheckedGame& game, const StepResult& last, const Vocabulary& names,
                const Labels& labels);

}  // namespace stockade
