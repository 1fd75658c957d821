// The memory of a guided search: for each feature that games have signalled, the shortest game that came nearest to it.
// Those that are still out of reach get most of the effort, and each gets less with every try that brings it no nearer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/action.hpp"
#include "properties/random.hpp"
#include "properties/signal.hpp"

namespace stockade {

/// These bound the memory of a search, however long it runs.
constexpr std::size_t kept_features_max = 50'000;
constexpr std::size_t kept_steps_max = 1'000'000;
constexpr std::size_t steps_of_a_kept_game_max = 400;

/// What a game has to teach.
struct GameTrace {
    struct Step {
        Action action;
        bool is_accepted = false;
        std::vector<Signal> signals;
    };
    std::vector<Step> steps;
};

/// How a game goes on from a kept one.
struct Opening {
    std::vector<Action> steps;
    /// The step that came near to something, which is tried again between the game's new moves.
    std::optional<Action> retried;
};

class KeptGames {
public:
    /// For some methods, by `method_at`: how many times the usual effort they get.
    using Favoured = std::map<Hash, std::uint32_t>;

    /// The content must outlive it.
    explicit KeptGames(const Content& content, Favoured favoured = {})
        : content_(content), favoured_(std::move(favoured)) {}

    void learn_from(const GameTrace& game);
    /// A kept game, perhaps changed a little. None while nothing is kept.
    std::optional<Opening> choose(Random& random);
    /// Each is the best for some feature, and none is the start of another.
    std::vector<std::vector<Action>> games() const;
    /// How many of the user's methods games have run.
    std::size_t methods() const { return methods_; }

private:
    using Steps = std::vector<Action>;

    struct Best {
        Signal signal;
        std::shared_ptr<const Steps> game;
        std::uint32_t favour = 1;
        std::uint32_t tries = 0;  ///< since it last came nearer

        std::uint64_t weight() const;
    };

    std::shared_ptr<const Steps> keep(Steps steps);
    /// `kept` is null until `so_far` has been kept, so that the signals of one step share it.
    void keep_if_best(const Signal& signal, const Steps& so_far, std::shared_ptr<const Steps>& kept);

    const Content& content_;
    Favoured favoured_;
    std::vector<Best> best_;
    std::size_t methods_ = 0;
    std::unordered_map<Hash, std::size_t> positions_;  ///< in `best_`
    std::shared_ptr<std::size_t> steps_kept_ = std::make_shared<std::size_t>();
};

}  // namespace stockade
