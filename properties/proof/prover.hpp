
// Decides what can happen to one structure type, over every order of play. docs/developing/prover.md has its premises.
//
// PartModel settles most questions by induction. What it leaves goes to a search through the positions of the parts
// that matter, which either finds a shortest way or runs out of positions.
#pragma once

#include <string_view>
#include <vector>

#include "properties/checker.hpp"
#include "properties/proof/goals.hpp"
#include "properties/proof/search.hpp"

namespace stockade::proof {

/// In moves played, so that results repeat on any machine.
struct EffortLimits {
    std::uint64_t for_a_question = 200'000;
    std::uint64_t for_a_type = 2'000'000;
    std::uint64_t once_that_is_spent = 5'000;  ///< for each further question
};

enum class Answer : std::uint8_t { yes, no, unknown };

struct Buildable {
    PartSet surely;
    PartSet undecided;  ///< any part that is in neither can never be built

    PartSet possibly() const { return surely | undecided; }
};

/// A game that breaks an invariant, as the real core played it.
struct Break {
    Finding finding;
    std::vector<Action> game;  ///< on label 0
};

struct Decision {
    std::vector<Break> breaks;  ///< one for each part at fault
    /// Parts that may be at fault too; `PartIndex::none` is the structure as a whole.
    std::vector<PartIndex> undecided;
    bool ran_out_of_effort = false;
    /// Some game would break it if players could get there, so it matters what they may build.
    bool rests_on_building_rules = false;

    bool holds() const { return breaks.empty() && undecided.empty(); }
};

class Prover {
public:
    /// Both must outlive it.
    Prover(const StructureType& type, const WorldSetup& setup, EffortLimits limits = {})
        : model_(type, setup), limits_(limits) {}

    const PartModel& model() const { return model_; }

    /// Each part, and `PartIndex::none` for the structure as a whole.
    std::vector<PartIndex> suspects() const;

    SearchResult find_way(Goal goal, Order order, const Confirm& confirm);
    Answer can_happen(Goal goal);
    const Buildable& buildable();
    /// `checker` has the same setup and watches the invariant. It is reset for each way that is replayed.
    Decision decide(const ProvableInvariant& invariant, Checker& checker);

private:
    PartModel model_;
    EffortLimits limits_;
    std::uint64_t effort_ = 0;
    std::optional<Buildable> buildable_;
};

}  // namespace stockade::proof
