// What players do on the grid. They keep to a small plot with few footings, so that tiles touch and collapses are
// large.
#pragma once

#include <optional>
#include <span>

#include "core/world.hpp"
#include "fuzz/generators/plan.hpp"

namespace stockade {

class TileMoves {
public:
    /// Tiles use the labels from 0 up to `label_count()`, which is 0 if there are no types.
    void start_run(Random& random, const WorldSetup& setup, std::span<const TileTypeIndex> types);
    std::uint32_t label_count() const { return label_count_; }

    void place(Plan& plan, const World& world) const;
    void strike(Plan& plan, const World& world) const;

private:
    std::optional<Tile> any_tile(Random& random, const Grid& grid) const;
    Cell footing_for(Random& random, const World& world, const Action& tile) const;

    std::span<const TileTypeIndex> types_;
    std::uint32_t label_count_ = 0;
    Cell plot_;
    std::uint32_t footing_percent_ = 0;
};

}  // namespace stockade
