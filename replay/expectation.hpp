// A scenario's `expect` lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/world.hpp"
#include "properties/state/labels.hpp"

namespace stockade {

struct Expectation {
    enum class Kind : std::uint8_t { verdict, built, sync, gate, slot, ground, gone, tiles, violation, health };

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
    ItemIndex item{};
    std::int64_t count = 0;  ///< in the slot, or on the ground; or the zone's Health
    std::vector<Label> tiles;
    std::string invariant;
};

/// "accepted", or "refused (conflict)".
std::string outcome_of(Verdict verdict);

/// "expected SUBJECT EXPECTED, but found FOUND", if the two differ.
std::optional<std::string> unless_equal(std::string_view subject, const std::string& expected,
                                        const std::string& found);
/// "[a b]", in order and each name once.
std::string as_set(std::vector<std::string> names);

/// How the world falls short of it, if it does. Not for `Kind::violation`, which only a checker can answer.
std::optional<std::string> shortfall(const Expectation& expectation, const World& world, Verdict last,
                                     const Labels& labels);

}  // namespace stockade
