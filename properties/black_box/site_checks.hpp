// The invariants of structures, from the user's config and what an engine lists.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "properties/black_box/played_step.hpp"
#include "properties/black_box/trial.hpp"

namespace stockade {

class Playthrough;

/// The type of the structure that was placed under this label; null for a tile.
const StructureSpec* structure_type_of(Label label, const Playthrough& game, const Content& content);

/// A structure with its listed parts by name. It has no type if the label is not a structure's.
PlainStructure listed_site(Label label, const Playthrough& game, const Content& content);

/// A finding that names the type and the part, and their line of the config. `part` may be null.
Finding finding_about(const StructureSpec& type, const PartSpec* part, EngineInvariant invariant, std::string message);

/// A finding about the first structure that the words mention, if they mention any.
Finding finding_about(const ListingChange& words, const Playthrough& game, const Content& content,
                      EngineInvariant invariant, std::string message);

class SiteChecks {
public:
    SiteChecks(Trial& trial, const Playthrough& game, std::uint64_t step) : trial_(trial), game_(game), step_(step) {}

    /// After an accepted step. True if it left something floating, which the game may yet take down.
    bool check_step(const PlayedStep& step) const;
    void check_settled() const;

private:
    PlainStructure site(Label label) const { return listed_site(label, game_, trial_.content()); }
    void check_effect(const Action& action) const;
    void check_conflicts(const PlainStructure& site, Label label) const;
    void check_fallen_gate(const PlainStructure& site, Label label, const PlayedStep& step) const;
    void check_floating(const PlainStructure& site, Label label) const;
    bool has_orphaned_gate(const PlainStructure& site, Label label) const;
    void report(EngineInvariant invariant, const PlainStructure& site, Label label, const PartSpec* part,
                std::string message) const;

    Trial& trial_;
    const Playthrough& game_;
    std::uint64_t step_;
};

}  // namespace stockade
