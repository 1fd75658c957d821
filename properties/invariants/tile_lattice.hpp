// How tiles meet, for the grid's invariants. It is worked out from the plain twin's points, not from Grid's masks.
//
// The corners and the middles of a cell's edges and faces make a 3 x 3 x 3 lattice, held as bit 25y + 5z + x of one
// word. Moving to the next cell is then a shift, and base 5 leaves room enough that no point lands on another's bit.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/content.hpp"
#include "core/grid/grid.hpp"
#include "properties/reference/plain_grid.hpp"

namespace stockade {

class TileLattice {
public:
    explicit TileLattice(const WorldSetup& setup);

    bool is_grounded(const Tile& tile) const;

    /// The centres of its faces and octants, in cell (0, 0, 0).
    const std::vector<PlainPoint>& occupied_by(const Tile& tile) const { return figure_of(tile).occupied; }

    /// Calls `visit(const Tile&)` for every other tile that holds a face or an octant of this one.
    template <class Visit>
    void for_each_overlapping(const Grid& grid, const Tile& tile, Visit visit) const {
        const Figure& own = figure_of(tile);
        for (const Neighbour& neighbour : own.by_faces) {
            grid.for_each_in(tile.cell + neighbour.step, [&](const Tile& other) {
                const Figure& theirs = figure_of(other);
                const bool shares_octant = other.cell == tile.cell && (own.octants & theirs.octants) != 0;
                if (other.label != tile.label && (shares_octant || (neighbour.lattice & theirs.faces) != 0))
                    visit(other);
            });
        }
    }

    /// The first other tile that shares two points with this one and for which `accept(const Tile&)` is true, or null.
    /// It tries the lowest first.
    template <class Accept>
    const Tile* find_connected(const Grid& grid, const Tile& tile, Accept accept) const {
        for (const Neighbour& neighbour : figure_of(tile).by_points) {
            const Tile* found = nullptr;
            grid.for_each_in(tile.cell + neighbour.step, [&](const Tile& other) {
                const std::uint64_t shared = neighbour.lattice & figure_of(other).points;
                const bool shares_two = (shared & (shared - 1)) != 0;
                if (found == nullptr && shares_two && other.label != tile.label && accept(other)) found = &other;
            });
            if (found != nullptr) return found;
        }
        return nullptr;
    }

    template <class Accept>
    bool any_connected(const Grid& grid, const Tile& tile, Accept accept) const {
        return find_connected(grid, tile, accept) != nullptr;
    }

private:
    struct Neighbour {
        Direction step;
        std::uint64_t lattice = 0;  ///< what the figure has of that cell's lattice
    };

    /// A type at one rotation.
    struct Figure {
        std::vector<PlainPoint> points_lowest_first;
        std::vector<PlainPoint> occupied;
        std::uint64_t points = 0;
        std::uint64_t faces = 0;
        std::uint64_t octants = 0;  ///< each as the corner that it touches
        std::vector<Neighbour> by_points;
        std::vector<Neighbour> by_faces;
    };

    static Figure figure_for(const PlainTile& tile);
    static std::vector<Neighbour> neighbours_sharing(std::uint64_t lattice, int count_min);

    const Figure& figure_of(const Tile& tile) const {
        return figures_[index_of(tile.type) * rotation_count + index_of(tile.rotation)];
    }

    std::shared_ptr<const Heightmap> terrain_;
    std::int64_t terrain_top_ = 0;  ///< no terrain is higher, in studs
    std::vector<Figure> figures_;
};

/// A point of cell (0, 0, 0), moved to another cell.
constexpr PlainPoint moved_to(Cell cell, const PlainPoint& point) {
    return {point[0] + std::int64_t{20} * cell.x, point[1] + std::int64_t{16} * cell.y,
            point[2] + std::int64_t{20} * cell.z};
}

}  // namespace stockade
