
#include "properties/proof/prover.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "properties/proof/supply.hpp"

namespace stockade::proof {

namespace {

/// Long enough for a client on a sound network to be up to date.
constexpr Milliseconds client_catch_up_time = 1000;

bool accept_any_way(std::span<const Action> /*moves*/) { return true; }

/// The finding that the real invariant makes of this game, if the core accepts every step of it.
std::optional<Finding> replay(Checker& checker, std::span<const Action> game, const Finding& wanted) {
    checker.reset();
    for (const Action& action : game) {
        if (checker.apply(action) != Verdict::accepted) return std::nullopt;
    }
    for (const Violation& violation : checker.violations()) {
        if (violation.finding.has_identity_of(wanted)) return violation.finding;
    }
    return std::nullopt;
}

/// Merges each attach step into the previous one for its slot, wherever the shorter game still breaks the invariant.
void join_deliveries(Break& found, Checker& checker) {
    std::vector<Action>& game = found.game;
    for (std::size_t later = game.size(); later-- > 0;) {
        const auto is_like_it = [&](const Action& other) {
            return other.verb == Verb::attach && other.slot == game[later].slot;
        };
        if (game[later].verb != Verb::attach) continue;
        std::vector<Action> joined = game;
        const auto end = joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(later));
        const auto earlier = std::find_if(std::make_reverse_iterator(end), joined.rend(), is_like_it);
        if (earlier == joined.rend()) continue;
        earlier->amount += game[later].amount;
        if (earlier->amount <= number_max && replay(checker, joined, found.finding)) game = std::move(joined);
    }
}

}  // namespace

SearchResult Prover::find_way(Goal goal, Order order, const Confirm& confirm) {
    std::erase_if(goal.approaches,
                  [&](const Approach& approach) { return !model_.may_stand_together(approach.standing); });
    if (goal.approaches.empty()) return {};
    const auto search_in = [&](Order chosen) {
        const std::uint64_t limit = effort_ < limits_.for_a_type ? limits_.for_a_question : limits_.once_that_is_spent;
        SearchResult result = search(model_, goal, chosen, limit, confirm);
        effort_ += result.effort;
        return result;
    };
    SearchResult result = search_in(order);
    return result.ran_out_of_effort && order == Order::shortest_first ? search_in(Order::nearest_first) : result;
}

std::vector<PartIndex> Prover::suspects() const {
    std::vector<PartIndex> all;
    for (const PartIndex part : model_.type().all_parts) all.push_back(part);
    all.push_back(PartIndex::none);
    return all;
}

Answer Prover::can_happen(Goal goal) {
    const SearchResult result = find_way(std::move(goal), Order::nearest_first, accept_any_way);
    return result.way ? Answer::yes : result.is_exact ? Answer::no : Answer::unknown;
}

const Buildable& Prover::buildable() {
    if (buildable_) return *buildable_;
    Buildable& known = buildable_.emplace();
    const StructureType& type = model_.type();
    // Later parts tend to rest on earlier ones, so a way to one of them settles many.
    for (std::size_t position = type.parts.size(); position-- > 0;) {
        const auto part = id_at<PartIndex>(position);
        if (known.surely.contains(part)) continue;
        const SearchResult result = find_way(part_is_built(model_, part), Order::nearest_first, accept_any_way);
        if (!result.way && !result.is_exact) known.undecided.insert(part);
        if (!result.way) continue;
        known.surely.insert(part);
        for (const Action& move : *result.way) {
            if (move.verb == Verb::build) known.surely |= PartSet::of(type.part_named[move.part]) & model_.may_stand();
        }
    }
    known.undecided = known.undecided - known.surely;
    return known;
}

Decision Prover::decide(const ProvableInvariant& invariant, Checker& checker) {
    const StructureType& type = model_.type();
    Decision decision;
    for (const PartIndex part : suspects()) {
        Goal goal = invariant.broken_by(model_, part);
        if (goal.approaches.empty()) continue;
        decision.rests_on_building_rules = true;

        Break found{{rule(invariant.name),
                     Subject::part(type.spec->name, part == PartIndex::none ? "" : type.spec_of(part).name)}};
        const auto confirm = [&](std::span<const Action> moves) {
            found.game = with_supplies(model_.setup(), type, moves);
            if (invariant.needs_a_client) {
                found.game.push_back({.verb = Verb::connect});
                found.game.push_back({.verb = Verb::wait, .amount = client_catch_up_time});
            }
            std::optional<Finding> finding = replay(checker, found.game, found.finding);
            if (finding) found.finding = std::move(*finding);
            return finding.has_value();
        };
        const SearchResult result = find_way(std::move(goal), Order::shortest_first, confirm);
        if (result.way) {
            STOCKADE_ASSERT(!found.game.empty());
            found.finding.is_shortest = result.is_exact;
            join_deliveries(found, checker);
            decision.breaks.push_back(std::move(found));
        } else if (!result.is_exact) {
            decision.undecided.push_back(part);
            decision.ran_out_of_effort = decision.ran_out_of_effort || result.ran_out_of_effort;
        }
    }
    return decision;
}

}  // namespace stockade::proof
