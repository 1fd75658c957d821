// What experiments on an engine share. They come after a game's last step, and spoil its world.
#pragma once

#include <string>
#include <vector>

#include "properties/black_box/playthrough.hpp"

namespace stockade {

/// `tile` actions.
using TileLines = std::vector<Action>;

/// Tiles of one level keep their order.
TileLines lowest_first(TileLines tiles);

/// Any call may throw EngineFailure.
class Laboratory {
public:
    Laboratory(EngineContext& context, const Playthrough& game)
        : context_(context), game_(game), next_label_(index_of(game.unused_label())) {}

    Label next_label() const { return id_at<Label>(next_label_); }
    Label fresh_label() { return id_at<Label>(next_label_++); }

    /// Whether it is accepted.
    bool apply(const Action& action) { return context_.engine->apply(action).outcome == Outcome::accepted; }
    /// Places each under a new label, from `next_label` on, and says which were accepted.
    std::vector<bool> offer(TileLines lines);
    bool accepts_any(TileLines lines);
    /// Lets a settling time pass. False if the engine has no clock.
    bool wait() { return apply({.verb = Verb::wait, .amount = context_.setup.traits().settle}); }
    Listing settled_listing();
    void reset() { context_.engine->reset(*context_.labels); }
    /// Plays the game again. False if other things then stand.
    bool restore();

    /// A control for a refusal, which may be for want of money or over a limit, and not about the place at all: whether
    /// the world takes the same piece anywhere around these tiles.
    bool accepts_elsewhere(const Action& refused, const TileLines& tiles, bool is_on_its_level);

    const std::string& type_of(const Action& tile) const { return context_.content()[tile.tile_type].name; }
    /// "a Wall at 0 1 0 rot=90".
    std::string place_of(const Action& tile) const;

private:
    EngineContext& context_;
    const Playthrough& game_;
    std::size_t next_label_;
};

}  // namespace stockade
