
// Materials. The search takes them for granted wherever players could bring them, and this works out what to bring.
#pragma once

#include <span>
#include <vector>

#include "core/construction/judge.hpp"
#include "core/content.hpp"
#include "properties/proof/goal.hpp"

namespace stockade::proof {

inline bool takes_items(const Structure& structure, SlotIndex slot) {
    return structure.type()[slot].attachable && judge_attach(structure, slot, 0, {}) == Verdict::accepted;
}

/// The position among a part's materials of the first entry for this item. That one keeps the count for all of them.
std::size_t account_of(const Part& part, ItemIndex item);

/// Adds to the stock just what it lacks for building or repairing a part, and takes out what that work uses up.
/// Returns what was taken, by account.
std::vector<std::int64_t> take_least(const StructureType& type, const Part& part, Verb work, Stock& stock);

/// What building takes, by account, when the slots hold no more than they must.
std::vector<std::int64_t> least_taken(const StructureType& type, const Part& part);

/// The slots from which building a part may have to take more than that. Entries are judged one by one, so a part that
/// has two on a slot, or one for a whole stack, takes what it finds there; and a locked slot cannot be emptied first.
std::vector<SlotIndex> slots_that_may_overcharge(const StructureType& type, const Part& part);

/// A whole game on label 0: the site is placed, and each move gets just what it needs, as late as it can be brought.
std::vector<Action> with_supplies(const WorldSetup& setup, const StructureType& type, std::span<const Action> moves);

}  // namespace stockade::proof
