#include "fuzz/generators/blind_games.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "core/label_map.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {
namespace {

/// Where the game gives no bounds. An overflow far beyond any map is no bug that its author would mend.
constexpr Bounds usual_bounds{-(1 << 20), 1 << 20};

class Sandpit final : public Engine {
public:
    void reset(const Labels& /*labels*/) override { listing_.clear(); }

    Reply apply(const Action& action) override {
        std::vector<Label>& things = listing_.things;
        if (action.verb == Verb::remove) std::erase(things, action.label);
        if (action.verb != Verb::tile) return {};
        const auto is_in_the_way = [&](Label label) { return label == action.label || cells_[label] == action.cell; };
        if (std::ranges::any_of(things, is_in_the_way)) return {Outcome::refused};
        cells_[action.label] = action.cell;
        things.insert(std::ranges::upper_bound(things, action.label), action.label);
        return {};
    }

    const Listing* list(std::optional<ClientIndex> /*client*/) override { return &listing_; }

private:
    Listing listing_;
    LabelMap<Cell> cells_;
};

Target sandpit_for(const Target& target) {
    Target like{.traits = target.traits, .types = target.types};
    like.traits.is_guided = false;
    return black_box_target({[](const WorldSetup&) { return std::make_unique<Sandpit>(); }, std::move(like), {}});
}

/// Calls `visit` with each number of the action and the range that it may have, and stores what that returns.
template <class Visit>
void for_each_number(Action& action, const GameDesign& design, Visit visit) {
    const auto bounds_of = [&](std::size_t axis) {
        const Bounds bounds = design.bounds[axis].value_or(usual_bounds);
        return Bounds{bounds.least - 1, bounds.most + 1};
    };
    for (std::size_t axis = 0; action.verb == Verb::tile && axis < cell_axes.size(); ++axis)
        action.cell.*cell_axes[axis] = visit(action.cell.*cell_axes[axis], bounds_of(axis));
    if (uses(action.verb, field::damage | field::duration)) {
        const std::int64_t unit = uses(action.verb, field::damage) ? hit_point : 1;
        action.amount = unit * visit(static_cast<std::int32_t>(action.amount / unit), Bounds{1, usual_bounds.most});
    }
    if (!action.custom) return;
    const auto verb = std::ranges::find(design.verbs, action.custom->name, &DeclaredVerb::name);
    if (verb == design.verbs.end()) return;
    std::vector<Operand>& operands = action.custom.edit().operands;
    const auto visit_word = [&](std::size_t at, Bounds range) {
        if (const auto number = at < operands.size() ? parse_number<std::int32_t>(operands[at].text) : std::nullopt)
            operands[at].text = std::to_string(visit(*number, range));
    };
    std::size_t at = 0;
    for (const DeclaredVerb::Parameter& parameter : verb->parameters) {
        const bool is_a_cell = parameter.kind == DeclaredVerb::Parameter::Kind::cell;
        if (parameter.kind == DeclaredVerb::Parameter::Kind::number) visit_word(at, parameter.numbers);
        for (std::size_t axis = 0; is_a_cell && axis < cell_axes.size(); ++axis) visit_word(at + axis, bounds_of(axis));
        at += is_a_cell ? cell_axes.size() : 1;
    }
}

}  // namespace

BlindGames::BlindGames(const LogHeader& header, const Target& target)
    : sandpit_(sandpit_for(target)), runner_(header, sandpit_, PlayedTypes::of(sandpit_, *header.setup.content)) {}

std::vector<Action> BlindGames::generate(std::uint64_t seed) {
    runner_.play(seed, 0, [] { return false; });
    return runner_.log().actions();
}

std::vector<Action> BlindGames::mutate(std::vector<Action> game, std::uint64_t seed, const MutateBytes& mutate_bytes) {
    Random random(seed);
    if (std::ranges::count(game, Verb::tile, &Action::verb) == 0 || random.one_in(32)) return generate(seed);
    const auto step = game.begin() + random.below(game.size());
    if (random.one_in(2)) {
        mutate_numbers(game, *step, random, mutate_bytes);
    } else if (random.one_in(2)) {
        game.erase(step, step + 1 + random.below(std::min<std::size_t>(game.end() - step, random.pick({1, 4, 64}))));
    } else {
        runner_.go_on_from({{game.begin(), random.one_in(2) ? game.end() : step + 1}}, seed, [] { return false; });
        game = runner_.log().actions();
    }
    return game;
}

/// Each is handed over alone, so that a value which the game's code has compared replaces a whole number. A mutator
/// seldom picks such a value, and asking it costs far less than a game, so steps of the same verb are changed too.
void BlindGames::mutate_numbers(std::vector<Action>& game, const Action& chosen, Random& random,
                                const MutateBytes& mutate_bytes) const {
    const std::uint32_t rarity = random.pick({1U, 4U, 64U});
    for (Action& action : game) {
        if (action.verb != chosen.verb) continue;
        for_each_number(action, sandpit_.traits.design, [&](std::int32_t number, Bounds range) {
            if (!random.one_in(&action == &chosen ? 1 : rarity)) return number;
            mutate_bytes(reinterpret_cast<std::uint8_t*>(&number), sizeof number);
            return std::clamp(number, range.least, range.most);
        });
    }
}

}  // namespace stockade
