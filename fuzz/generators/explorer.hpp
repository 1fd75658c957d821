// Who chooses the actions of a campaign's games.
#pragma once

#include <memory>
#include <span>

#include "fuzz/played_types.hpp"
#include "fuzz/reach.hpp"
#include "properties/target.hpp"

namespace stockade {

/// A run follows from its two numbers and the game's replies alone.
class Explorer {
public:
    virtual ~Explorer() = default;

    /// After the game's `reset`.
    virtual void start_run(std::uint64_t seed, std::uint64_t run) = 0;
    /// In place of `start_run`, for a game that has had `steps` from elsewhere. It adds a short run about what the
    /// last of them acted on. False if it cannot.
    virtual bool go_on_from(std::uint64_t /*seed*/, std::span<const Action> /*steps*/) { return false; }
    /// The next few actions, which need no reply in between; none at the run's end. They last until the next call.
    virtual std::span<const Action> next_move() = 0;
    /// After each action of a move. Throws InputError if the target lacks a verb that every game needs.
    virtual void observe(const Action& action, const StepResult& result) = 0;

    /// What it tries to bring about, and how often each rare branch was met in all runs.
    virtual Goals goals() const = 0;
};

/// Plans on the game's own World, whose rules it knows.
std::unique_ptr<Explorer> white_box_explorer(const World& world, const PlayedTypes& played);
/// Learns from replies alone. All of its arguments must outlive it.
std::unique_ptr<Explorer> black_box_explorer(const CheckedGame& game, const WorldSetup& setup, const Traits& traits,
                                             const PlayedTypes& played);

/// The one that can make the most of what the game shows.
inline std::unique_ptr<Explorer> explorer_for(const CheckedGame& game, const WorldSetup& setup, const Traits& traits,
                                              const PlayedTypes& played) {
    const World* const world = game.state().world();
    return world != nullptr ? white_box_explorer(*world, played) : black_box_explorer(game, setup, traits, played);
}

}  // namespace stockade
