// The plain twin of Generator: much the same moves at much the same odds, chosen by looking at the reference model.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/random.hpp"
#include "fuzz/subjects.hpp"
#include "properties/reference/plain_world.hpp"

namespace stockade::test {

/// The habits of one run's players.
struct PlainHabits {
    PlainHabits(const Content& content, const Subjects& subjects, Random random);

    std::string type;  ///< empty in a run that plays with tiles alone
    std::vector<std::string> tile_types;
    std::uint32_t sites = 0;
    std::uint32_t players = 0;
    std::uint32_t careless_percent = 0;
    std::uint32_t begun_percent = 0;
    std::vector<std::uint32_t> weights;  ///< of each kind of move, in 256ths; the rest is building
    std::size_t length = 0;              ///< in actions
};

/// One move: an action, with those that prepare for it. It is never empty.
std::vector<PlainAction> plain_move(const PlainWorld& world, const PlainHabits& habits, Random& random);

/// The inverse of `spell`.
Action in_numbers(const PlainAction& action, const Content& content);

}  // namespace stockade::test
