// A run that builds thousands of tiles into long causeways and loops on a few piers, and then lays siege to them.
// Some faults show only there: a search that gives up, a counter that overflows, the forest that collapse changes to.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/world.hpp"
#include "fuzz/generators/plan.hpp"

namespace stockade {

class LargeBuild {
public:
    /// Nothing unless the ground is flat, and some type can be laid side by side on a pier of some type.
    static std::optional<LargeBuild> from(const WorldSetup& setup, std::span<const TileTypeIndex> types);

    /// Draws a new blueprint, and says how many actions the run should have.
    std::size_t start_run(Random& random);
    void move(Plan& plan, const Grid& grid);

private:
    LargeBuild(const Tile& pier, const Tile& paving) : pier_(pier), paving_(paving) {}

    void draw_loop(Random& random, Cell corner, std::size_t length);
    void attack(Plan& plan);

    Tile pier_;    ///< as it stands to hold up `paving_`
    Tile paving_;  ///< in the cell above the origin

    std::vector<Tile> blueprint_;  ///< by label, in an order in which they can be built
    std::vector<Label> piers_;
    std::size_t next_to_build_ = 0;
    std::size_t careful_attacks_left_ = 0;
};

}  // namespace stockade
