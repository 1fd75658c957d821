#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/black_box/engine_setup.hpp"
#include "properties/violations.hpp"

namespace stockade {

/// One engine on trial: what all the checks of it share, and what they have found in this run.
class Trial {
public:
    Trial(WorldSetup world_setup, EngineSetup engine_setup);

    const Content& content() const { return *world.content; }

    /// Whether the invariant is on. Call it only with something to judge, since it counts as a check.
    bool judges(EngineInvariant invariant);
    /// Of findings with one identity, it keeps that of the earliest step.
    void report(Finding finding, std::uint64_t step, std::optional<Label> label = {});
    /// A finding about no structure type in particular.
    void report(EngineInvariant invariant, std::uint64_t step, std::optional<Label> label, std::string message);

    /// What the engine lists now, or what one of its clients sees; null if it cannot say. It lasts until the next call.
    const Listing* listing(std::optional<ClientIndex> client = {});

    /// For messages: an action in backquotes, and the first few words of a listing.
    std::string quote(const Action& action) const;
    std::string quote(const Listing& listing) const;
    /// "loses a, and gains b/gate".
    std::string quote(const ListingChange& change) const;

    const WorldSetup world;
    const EngineSetup setup;
    const std::unique_ptr<Engine> engine;
    Labels labels;
    std::vector<Violation> violations;
    std::array<std::uint64_t, engine_invariant_names.size()> times_judged{};  ///< in all runs

private:
    Listing observed_;
};

/// A finding with the invariant's name, and its usual cause as the fix.
Finding finding_of(EngineInvariant invariant, std::string message);

/// "accepted", "refused (its reason)" or "skipped".
std::string outcome_of(const Reply& reply);

}  // namespace stockade
