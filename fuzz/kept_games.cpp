#include "fuzz/kept_games.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "base/assert.hpp"
#include "properties/state/script_verbs.hpp"

namespace stockade {
namespace {

/// Keeps only the steps on the things that the last step acts on, and on those that have had to do with them.
void drop_bystanders(std::vector<Action>& steps, bool drops_unlabelled) {
    std::set<Label> involved;
    std::vector<Action> kept;
    for (const Action& action : std::views::reverse(steps)) {
        bool has_a_label = false;
        bool is_involved = involved.empty();
        for_each_label(action, [&](Label label) {
            has_a_label = true;
            is_involved = is_involved || involved.contains(label);
        });
        if (!is_involved && (has_a_label || drops_unlabelled)) continue;
        for_each_label(action, [&](Label label) { involved.insert(label); });
        kept.push_back(action);
    }
    steps.assign(kept.rbegin(), kept.rend());
}

/// Where a step gives one side of a comparison, it gives the other, or a number beside that. False if none does.
bool give_what_is_compared(std::vector<Action>& steps, std::pair<std::int32_t, std::int32_t> sides, Random& random,
                           const Content& content) {
    const std::int64_t miss = random.pick({0, 0, 0, 0, 1, -1});
    std::vector<std::pair<Action*, Action>> changes;
    for (Action& step : steps) {
        const auto try_member = [&](std::uint32_t fields, auto member) {
            if (!uses(step.verb, fields) || (step.*member != sides.first && step.*member != sides.second)) return;
            const std::int64_t other = (step.*member == sides.first ? sides.second : sides.first) + miss;
            Action changed = step;
            changed.*member = static_cast<std::int32_t>(std::clamp<std::int64_t>(other, 0, number_max));
            if (flaw_of(changed, content) == nullptr) changes.emplace_back(&step, changed);
        };
        try_member(field::code, &Action::code);
        try_member(field::count | field::duration, &Action::amount);
        try_member(field::health, &Action::health);
    }
    if (changes.empty()) return false;
    // A lock's code has to change wherever it is given, and a count in one place.
    if (random.one_in(2)) changes = {random.pick(changes)};
    for (const auto& [step, changed] : changes) *step = changed;
    return true;
}

/// Moves all tiles so that one stands at a power of two or at a round number, where chunks, narrow integers and maps
/// end.
void move_to_an_edge(std::vector<Action>& steps, Random& random) {
    const Action& pivot = random.pick(steps);
    if (pivot.verb != Verb::tile) return;
    const std::int32_t power = 1 << random.between(3, random.one_in(2) ? 8 : 15);
    const std::int32_t round = random.pick({10, 20, 50, 100, 100, 200, 500, 1000});
    const std::int32_t sign = random.pick({1, 1, -1});
    const std::int32_t edge = sign * (random.one_in(4) ? round : power);
    Cell shift{edge - pivot.cell.x, 0, edge - pivot.cell.z};
    // The world may be narrower one way, or flat.
    if (random.one_in(2)) (random.one_in(3) ? shift.x : shift.z) = 0;
    for (Action& step : steps) {
        if (step.verb == Verb::tile) step.cell = {step.cell.x + shift.x, step.cell.y, step.cell.z + shift.z};
    }
}

bool makes_a_thing(const Action& action) {
    bool does = false;
    for_each_label(action, [&](Label label) { does = does || introduces(action, label); });
    return does;
}

}  // namespace

std::uint64_t KeptGames::Best::weight() const {
    const std::uint64_t fatigue = std::min<std::uint64_t>(1 + tries, 64);
    return (std::uint64_t{signal.worth} * favour << 12) / (fatigue * fatigue);
}

std::shared_ptr<const KeptGames::Steps> KeptGames::keep(Steps steps) {
    *steps_kept_ += steps.size();
    return {new Steps(std::move(steps)), [count = steps_kept_](const Steps* gone) {
                *count -= gone->size();
                delete gone;
            }};
}

void KeptGames::keep_if_best(const Signal& signal, const Steps& so_far, std::shared_ptr<const Steps>& kept) {
    if (best_.size() == kept_features_max && !positions_.contains(signal.feature)) return;
    const auto [position, is_new] = positions_.try_emplace(signal.feature, best_.size());
    methods_ += is_new && signal.feature == signal.method ? 1 : 0;
    Best& best = is_new ? best_.emplace_back() : best_[position->second];
    const auto rank = [](const Signal& each, const Steps& steps) {
        return std::tuple(each.distance, each.is_doubtful, steps.size());
    };
    if (!is_new && rank(best.signal, *best.game) <= rank(signal, so_far)) return;
    if (kept == nullptr) kept = keep(so_far);
    const auto favoured = favoured_.find(signal.method);
    best = {signal, kept, favoured == favoured_.end() ? 1 : favoured->second,
            signal.distance < best.signal.distance ? 0 : best.tries};
}

void KeptGames::learn_from(const GameTrace& game) {
    Steps so_far;
    for (const auto& [action, is_accepted, signals] : game.steps) {
        if (so_far.size() == steps_of_a_kept_game_max || *steps_kept_ > kept_steps_max) return;
        so_far.push_back(action);
        std::shared_ptr<const Steps> kept;
        for (const Signal& signal : signals) keep_if_best(signal, so_far, kept);
        if (!is_accepted) so_far.pop_back();
    }
}

std::optional<Opening> KeptGames::choose(Random& random) {
    if (best_.empty()) return std::nullopt;
    std::uint64_t total = 0;
    for (const Best& each : best_) total += each.weight();
    std::uint64_t ticket = random.next() % total;
    const auto chosen = std::ranges::find_if(
        best_, [&](const Best& each) { return std::exchange(ticket, ticket - each.weight()) < each.weight(); });
    STOCKADE_ASSERT(chosen != best_.end() && !chosen->game->empty());
    for (Best& each : best_) each.tries += each.game == chosen->game ? 1 : 0;

    Opening opening{*chosen->game};
    Steps& steps = opening.steps;
    // If the shorter game does as well, it takes the place of the longer.
    if (random.one_in(2)) drop_bystanders(steps, random.one_in(2));
    const Signal& signal = chosen->signal;
    if (signal.compared && random.one_in(2) && give_what_is_compared(steps, *signal.compared, random, content_))
        return opening;
    if (std::ranges::count(steps, Verb::tile, &Action::verb) > 0 && random.one_in(2)) move_to_an_edge(steps, random);
    if (makes_a_thing(steps.back())) return opening;
    // A number that was some way off may be one that the step counts.
    if (signal.distance > 1 && random.one_in(2)) {
        steps.insert(steps.end(), random.pick({2, 6, 16}), Action(steps.back()));
    } else if (signal.distance > 0) {
        opening.retried = steps.back();
        if (steps.size() > 1 && random.one_in(3)) steps.pop_back();
    }
    return opening;
}

std::vector<std::vector<Action>> KeptGames::games() const {
    std::vector<const Steps*> longest_first;
    std::set<const Steps*> seen;
    for (const Best& each : best_) {
        if (seen.insert(each.game.get()).second) longest_first.push_back(each.game.get());
    }
    std::ranges::stable_sort(longest_first, std::greater(), &Steps::size);
    std::vector<Steps> games;
    for (const Steps* game : longest_first) {
        const auto begins_with_it = [&](const Steps& other) {
            return std::equal(game->begin(), game->end(), other.begin());
        };
        if (std::ranges::none_of(games, begins_with_it)) games.push_back(*game);
    }
    return games;
}

}  // namespace stockade
