// What content makes possible at all, as the prover finds it. It tells "never reached" from "cannot happen".
#pragma once

#include <bitset>
#include <map>
#include <optional>

#include "fuzz/played_types.hpp"
#include "fuzz/reach.hpp"
#include "properties/proof/prover.hpp"

namespace stockade {

/// The rare branches of the core's rules.
enum class Branch : std::uint8_t {
    cascade,
    cascade_two_deep,
    gate_spared,
    gate_fell,
    gate_locked,
    sync_word_1,
    sync_word_2,
    sync_word_3,
    shelter_finished,
    structure_deleted,
    crash_during_deletion,
    begun_action_failed,
    wire_ruined,
    collapse,
    collapse_of_many,
    late_join,
    client_settled,
};
constexpr std::size_t branch_count = index_of(Branch::client_settled) + 1;

/// The branch that building this part takes, if it sets a sync bit.
std::optional<Branch> sync_word_branch(const Part& part);

class Possibilities {
public:
    Possibilities(const WorldSetup& setup, const PlayedTypes& played);

    /// All but the branches.
    Goals goals() const { return {verbs_, verdicts_, buildable_}; }
    bool allows(Branch branch) const { return branches_[index_of(branch)]; }

private:
    bool allows(Verb verb) const { return verbs_[index_of(verb)]; }
    bool allows(Verdict verdict) const { return verdicts_[index_of(verdict)]; }
    bool allows_building(TypeIndex type, PartIndex part) const { return buildable_.at(type).contains(part); }
    void allow(Verb verb) { verbs_.set(index_of(verb)); }
    void allow(Verdict verdict) { verdicts_.set(index_of(verdict)); }
    void allow(Branch branch) { branches_.set(index_of(branch)); }
    template <class... Things>
    void allow_if(bool condition, Things... things) {
        if (condition) (allow(things), ...);
    }

    void consider_type(proof::Prover& prover);
    void consider_slot(proof::Prover& prover, SlotIndex index, PartSet standing);
    void consider_part(proof::Prover& prover, const Part& part, PartSet standing);
    void consider_removal(const proof::PartModel& model, const Part& part, PartSet standing);
    void consider_cascade(proof::Prover& prover, const Part& part);
    void consider_tile(const TileSpec& tile);

    const WorldSetup& setup_;
    bool has_tools_;
    std::map<TypeIndex, PartSet> buildable_;
    std::bitset<verb_count> verbs_;
    std::bitset<verdict_count> verdicts_;
    std::bitset<branch_count> branches_;
};

}  // namespace stockade
