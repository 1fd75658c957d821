#include "properties/black_box/rounds.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/black_box/laboratory.hpp"
#include "properties/state/action_text.hpp"

namespace stockade {
namespace {

constexpr int round_repeats = 12;
/// Sums of prices with decimals differ by less than this.
constexpr double gain_min = 1e-6;

Rounds::Amounts amounts_in(const Listing& listing) {
    Rounds::Amounts amounts;
    for (const ListedValue& value : listing.values_of({})) {
        if (const auto number = parse_number<double>(value.value_text())) amounts[value.key()] = *number;
    }
    return amounts;
}

double amount_of(const Rounds::Amounts& amounts, const std::string& key) {
    const auto found = amounts.find(key);
    return found == amounts.end() ? 0 : found->second;
}

/// The first wallet that has grown. None if any number has fallen, since that makes it a trade.
std::optional<std::string> grown_wallet(const Rounds::Amounts& before, const Rounds::Amounts& after,
                                        std::span<const std::string> wallets) {
    const auto change = [&](const std::string& key) { return amount_of(after, key) - amount_of(before, key); };
    const auto has_fallen = [&](const auto& amount) { return change(amount.first) < -gain_min; };
    if (std::ranges::any_of(before, has_fallen) || std::ranges::any_of(after, has_fallen)) return std::nullopt;
    const auto grown = std::ranges::find_if(wallets, [&](const std::string& key) { return change(key) > gain_min; });
    return grown == wallets.end() ? std::nullopt : std::optional(*grown);
}

Hash hash_of_placement(const Action& made) {
    return hash_of(made.verb, made.type, made.tile_type, made.cell.x, made.cell.y, made.cell.z, made.degrees(),
                   made.player);
}

/// Labels and their order are left out.
Hash hash_of_things(const Playthrough& game) {
    Hash sum = 0;
    for (const Label label : game.listed().things) {
        const Action* const placement = game.placement_of(label);
        Hash thing = placement == nullptr ? 0 : hash_of_placement(*placement);
        for (const ListedPart& part : game.listed().parts_of(label)) thing = hash_of(thing, hash_bytes(part.name));
        for (const ListedValue& value : game.listed().values_of(label))
            thing = hash_of(thing, hash_bytes(value.key()), hash_bytes(value.value_text()));
        sum += thing;
    }
    return sum;
}

/// Plays a round once more. A thing that the round took away is now the like one that it put in its place.
class RoundRepeater {
public:
    RoundRepeater(Laboratory& laboratory, const Playthrough& game) : laboratory_(laboratory), game_(game) {
        for (const Label label : game.listed().things) {
            if (game.placement_of(label) != nullptr) latest_like_[likeness_of(label)] = label;
        }
    }

    void play(Action action) {
        if (places(action.verb)) {
            action.label = latest_like_[hash_of_placement(action)] = laboratory_.fresh_label();
        } else if (uses(action.verb, field::label)) {
            follow(action.label);
        } else if (action.custom) {
            for (Operand& operand : action.custom.edit().operands) {
                if (operand.has_label) follow(operand.label);
            }
        }
        laboratory_.apply(action);
    }

private:
    Hash likeness_of(Label label) const { return hash_of_placement(*game_.placement_of(label)); }

    void follow(Label& label) const {
        const auto like =
            game_.placement_of(label) == nullptr ? latest_like_.end() : latest_like_.find(likeness_of(label));
        if (like != latest_like_.end()) label = like->second;
    }

    Laboratory& laboratory_;
    const Playthrough& game_;
    std::map<Hash, Label> latest_like_;
};

}  // namespace

void Rounds::note(const Playthrough& game, std::span<const std::string> wallets) {
    STOCKADE_ASSERT(!wallets.empty());
    // Time may pay rent, and a load goes back to other books.
    const Verb verb = game.steps().empty() ? Verb::wait : game.steps().back().action.verb;
    if (verb == Verb::wait || verb == Verb::crash) last_visits_.clear();
    Visit visit{game.steps().size(), amounts_in(game.listed())};
    has_seen_a_wallet_ = has_seen_a_wallet_ ||
                         std::ranges::any_of(wallets, [&](const auto& key) { return visit.amounts.contains(key); });
    const auto [last, is_new] = last_visits_.try_emplace(hash_of_things(game));
    gainful_since_.reset();
    if (!is_new && grown_wallet(last->second.amounts, visit.amounts, wallets)) gainful_since_ = last->second.steps;
    last->second = std::move(visit);
}

bool repeat_gainful_round(EngineContext& context, const Playthrough& game) {
    const std::span<const PlayedStep> round = game.gainful_round();
    if (round.empty() || !context.setup.checks(EngineInvariant::materials_conserved)) return false;
    Laboratory laboratory(context, game);
    RoundRepeater repeater(laboratory, game);
    std::set<std::string> verbs_used;
    std::string gain;
    for (int repeat = 0; repeat < round_repeats; ++repeat) {
        const Rounds::Amounts before = amounts_in(context.listing());
        for (const PlayedStep& step : round) {
            if (!step.is_accepted()) continue;
            repeater.play(step.action);
            if (step.action.custom || step.action.verb == Verb::restart) verbs_used.insert(verb_text(step.action));
        }
        const Rounds::Amounts after = amounts_in(context.listing());
        const std::optional<std::string> wallet = grown_wallet(before, after, context.design().wallets);
        if (!wallet || context.listing().things.size() != game.size()) return !laboratory.restore();
        gain = fmt::format("{:g} more in {}", amount_of(after, *wallet) - amount_of(before, *wallet), *wallet);
    }
    Finding finding = finding_of(EngineInvariant::materials_conserved,
                                 verbs_used.empty() ? "building" : fmt::format("{}", fmt::join(verbs_used, " ")),
                                 fmt::format("a round of {} ends where it began with {}, each time that it is played",
                                             counted(round.size(), "step"), gain));
    finding.fix = "refund at most what was paid";
    context.report(std::move(finding), game.steps().size());
    return true;
}

}  // namespace stockade
