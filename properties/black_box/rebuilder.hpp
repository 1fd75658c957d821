#pragma once

#include <utility>
#include <vector>

#include "properties/black_box/laboratory.hpp"

namespace stockade {

/// Places a world's tiles on an empty one, in whatever order it can find.
class Rebuilder {
public:
    explicit Rebuilder(Laboratory& laboratory) : laboratory_(laboratory) {}

    /// Empty if all of them then stand. If not, those that the given order leaves out.
    Listing rebuild(const TileLines& tiles);
    /// The tiles that an empty world refuses, or takes and then drops, in this order.
    Listing left_out_by(TileLines lines) { return left_out_by(std::move(lines), &Rebuilder::place_copies); }

private:
    Listing left_out_by(TileLines lines, void (Rebuilder::*place)(TileLines&));
    void place_copies(TileLines& lines);
    void place_copies_in_turn(TileLines& lines);

    Laboratory& laboratory_;
    std::vector<std::pair<Label, Label>> copies_;  ///< each tile of the fresh world, and the one that it copies
};

}  // namespace stockade
