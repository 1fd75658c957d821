// A scenario's `expect` lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/world.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

struct Expectation {
    enum class Kind : std::uint8_t { verdict, built, sync, gate, slot, ground, gone, tiles, violation };

    Kind kind = Kind::verdict;
    SourceLocation where;
    Label label{};
    Verdict verdict{};
    std::vector<PartName> parts;
    SyncWords sync;
    GateState gate{};
    SlotName slot{};
    ItemIndex item{};
    std::int64_t count = 0;  ///< in the slot, or on the ground
    std::vector<Label> tiles;
    std::string invariant;
};

/// "accepted", or "refused (conflict)".
std::string outcome_of(Verdict verdict);

/// How the world falls short of it, if it does. Not for `Kind::violation`, which only a checker can answer.
std::optional<std::string> shortfall(const Expectation& expectation, const World& world, Verdict last,
                                     const Labels& labels);

}  // namespace stockade
