// The invariants of structures, from the user's config and what an engine lists.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "properties/black_box/engine_context.hpp"
#include "properties/black_box/played_step.hpp"

namespace stockade {

class Playthrough;

/// A finding that names the type and the part, and their line of the config. `part` may be null.
Finding finding_about(const StructureSpec& type, const PartSpec* part, EngineInvariant invariant, std::string message);

/// A finding about the first structure that a difference mentions, if it mentions any. Its cause is the kind of
/// difference.
Finding finding_about(const ListingChange& words, const Playthrough& game, EngineInvariant invariant,
                      std::string message);

class SiteChecks {
public:
    SiteChecks(EngineContext& context, const Playthrough& game, std::uint64_t step)
        : context_(context), game_(game), step_(step) {}

    /// After an accepted step. True if it left something floating, which the game may yet take down.
    bool check_step(const PlayedStep& step) const;
    void check_settled() const;

private:
    /// It has no type if the label was never a structure's.
    PlainStructure site(Label label) const;
    void check_effect(const Action& action) const;
    void check_conflicts(const PlainStructure& site, Label label) const;
    void check_fallen_gate(const PlainStructure& site, Label label, const PlayedStep& step) const;
    void check_floating(const PlainStructure& site, Label label) const;
    void report(EngineInvariant invariant, const PlainStructure& site, Label label, const PartSpec* part,
                std::string message) const;

    EngineContext& context_;
    const Playthrough& game_;
    std::uint64_t step_;
};

}  // namespace stockade
