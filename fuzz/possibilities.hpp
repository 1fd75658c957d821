// What content makes possible at all, read from the config. It tells "never reached" from "cannot happen".
#pragma once

#include <bitset>
#include <optional>

#include "fuzz/reach.hpp"

namespace stockade {

/// The parts whose requirements, tools and materials can all be had.
PartSet buildable_in_some_game(const StructureType& type, const WorldSetup& setup);

/// The branch that building this part takes, if it sets a sync bit.
std::optional<Branch> sync_word_branch(const Part& part);

class Possibilities {
public:
    Possibilities(const WorldSetup& setup, const Subjects& subjects);

    /// Whether it can be accepted.
    bool allows(Verb verb) const { return verbs_[index_of(verb)]; }
    bool allows(Verdict verdict) const { return verdicts_[index_of(verdict)]; }
    bool allows(Branch branch) const { return branches_[index_of(branch)]; }

private:
    void allow(Verb verb) { verbs_.set(index_of(verb)); }
    void allow(Verdict verdict) { verdicts_.set(index_of(verdict)); }
    void allow(Branch branch) { branches_.set(index_of(branch)); }
    template <class... Things>
    void allow_if(bool condition, Things... things) {
        if (condition) (allow(things), ...);
    }

    void consider_type(const StructureType& type);
    void consider_slot(const StructureType& type, SlotIndex index, PartSet standing);
    void consider_part(const StructureType& type, const Part& part, PartSet standing);
    void consider_removal(const StructureType& type, const Part& part, PartSet standing);
    void consider_raid(const StructureType& type, const Part& part, PartSet standing);
    void consider_tile(const TileSpec& tile);

    const WorldSetup& setup_;
    bool has_tools_;
    std::bitset<verb_count> verbs_;
    std::bitset<verdict_count> verdicts_;
    std::bitset<branch_count> branches_;
};

}  // namespace stockade
