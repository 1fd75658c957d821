#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "properties/black_box/engine_context.hpp"
#include "properties/black_box/played_step.hpp"

namespace stockade {

class Playthrough;

/// `materials-conserved`, from the `LABEL/SLOT=COUNT` and `ground/ITEM=COUNT` that an engine lists. A step may add to
/// those only what a player brought, what building a part that went had taken, and one kit for each site.
class Ledger {
public:
    explicit Ledger(EngineContext& context) : context_(context) {}

    /// After an accepted step.
    void enter(const PlayedStep& step, const Playthrough& game, std::uint64_t step_number);

private:
    using Counts = std::map<ItemIndex, std::int64_t>;

    /// How many more of each item the step leaves in slots and on the ground.
    Counts gains_in(const ListingChange& change, const Playthrough& game);
    void add_counts(const Listing& words, std::int64_t sign, const Playthrough& game, Counts& counts);
    Counts listed_cost(const ListedPart& part, const Playthrough& game) const;
    void allow_for(const PlayedStep& step, const Playthrough& game);
    void report(const PlayedStep& step, const Playthrough& game, std::uint64_t step_number, const std::string& what);

    EngineContext& context_;
    bool lists_slots_ = false;
    bool lists_ground_ = false;
    bool follows_own_verb_ = false;       ///< of a target that keeps its own books; only waits have come since
    std::map<ListedPart, Counts> taken_;  ///< what building was seen to take; for any other part, the config says
    Counts allowed_;                      ///< by this step, or by those just before it if a timer may still pay out
    Counts kits_;                         ///< that sites have yet to yield
    Counts sites_;                        ///< by their kit
};

}  // namespace stockade
