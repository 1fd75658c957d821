#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/black_box/engine_setup.hpp"
#include "properties/violations.hpp"

namespace stockade {

/// What all the checks of one engine share, and what they have found in this game.
class EngineContext {
public:
    EngineContext(WorldSetup world_setup, EngineSetup engine_setup);

    const Content& content() const { return *world.content; }
    const GameDesign& design() const { return setup.traits().design; }
    /// Whether these two placements are of one type, and are known to share a cell.
    bool overlap(const Action& one, const Action& other) const;
    std::string label_name(Label label) const { return (*labels)[label]; }

    /// Whether the invariant is on. Call it only with something to judge, since it counts as a check.
    bool judges(EngineInvariant invariant);
    /// Of the findings of one fault, it keeps that of the earliest step.
    void report(Finding finding, std::uint64_t step, std::optional<Label> label = {}, std::vector<Label> others = {});
    /// A finding about no structure type in particular.
    void report(EngineInvariant invariant, std::string cause, std::uint64_t step, std::optional<Label> label,
                std::string message, std::vector<Label> others = {});

    /// Says which actions come next, which is only for speed.
    void prefetch(std::span<const Action> actions, bool with_state) const;
    /// What the server lists now. It lasts until the next call.
    const Listing& listing() const;

    /// "tile Wall", or "wait": what kind of action it is, for a finding's cause.
    std::string kind_of(const Action& action) const;
    /// For messages: an action in backquotes, and the first few words of a listing.
    std::string quote(const Action& action) const;
    std::string quote(const Listing& listing) const;
    /// "loses a, and gains b/gate".
    std::string quote(const ListingChange& change) const;

    const WorldSetup world;
    const EngineSetup setup;
    const std::unique_ptr<Engine> engine;
    const Labels* labels = nullptr;
    std::vector<Violation> violations;
    FloatingTiles floating;
    std::array<std::uint64_t, engine_invariant_names.size()> times_judged{};  ///< in all games
};

/// A finding of the invariant, with the usual way of mending it as the fix.
Finding finding_of(EngineInvariant invariant, std::string cause, std::string message);

}  // namespace stockade
