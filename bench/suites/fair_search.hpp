// The baseline for collapse: what a competent engineer would write first.
//
// It searches breadth first from each neighbour of a removed tile, and stops at the ground or at a tile that an earlier
// search of the same removal found to stand. It is given every advantage: its connections are worked out beforehand,
// into one flat array, so that placing a tile is setting a flag.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/grid/builtin_tiles.hpp"
#include "core/grid/grid.hpp"

namespace stockade {

class FairSearch {
public:
    /// The grid is on flat ground, and its tiles are labelled from 0 without a gap.
    explicit FairSearch(const Grid& grid) {
        const std::vector<Shape> shapes = compile_shapes(builtin_tiles());
        const auto shape_of = [&](const Tile& tile) -> const Shape& {
            return shapes[index_of(tile.type) * rotation_count + index_of(tile.rotation)];
        };
        for (const Tile& tile : grid.tiles()) {
            vertices_.push_back({.first_edge = edge_count(), .grounded = tile.cell.y == 0});
            for (const Contact& joint : shape_of(tile).joints) {
                grid.for_each_in(tile.cell + joint.step, [&](const Tile& other) {
                    if (other.label != tile.label && enough_points(joint.mask & shape_of(other).points))
                        edges_.push_back(other.label);
                });
            }
        }
        vertices_.push_back({.first_edge = edge_count()});
    }

    bool contains(Label tile) const { return vertices_[index_of(tile)].stands; }
    void put_back(Label tile) { vertex(tile).stands = true; }

    /// Returns how many tiles went.
    std::size_t remove(Label tile) {
        vertex(tile).stands = false;
        const std::uint32_t first_search = search_ + 1;
        std::size_t gone = 1;
        for (const Label neighbour : neighbours_of(tile)) {
            const Vertex& start = vertex(neighbour);
            if (!start.stands || start.seen_by >= first_search || is_held(neighbour, first_search)) continue;
            for (const Label fallen : reached_) vertex(fallen).stands = false;
            gone += reached_.size();
        }
        return gone;
    }

private:
    struct Vertex {
        std::uint32_t first_edge = 0;
        std::uint32_t seen_by = 0;
        bool grounded = false;
        bool stands = true;
    };

    std::uint32_t edge_count() const { return static_cast<std::uint32_t>(edges_.size()); }
    Vertex& vertex(Label tile) { return vertices_[index_of(tile)]; }

    std::span<const Label> neighbours_of(Label tile) const {
        return {edges_.data() + vertices_[index_of(tile)].first_edge,
                edges_.data() + vertices_[index_of(tile) + 1].first_edge};
    }

    bool is_held(Label start, std::uint32_t first_search) {
        vertex(start).seen_by = ++search_;
        reached_.assign(1, start);
        if (vertex(start).grounded) return true;
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked
        for (std::size_t next = 0; next < reached_.size(); ++next) {
            for (const Label tile : neighbours_of(reached_[next])) {
                Vertex& met = vertex(tile);
                if (!met.stands || met.seen_by == search_) continue;
                if (met.grounded || met.seen_by >= first_search) return true;
                met.seen_by = search_;
                reached_.push_back(tile);
            }
        }
        return false;
    }

    std::vector<Vertex> vertices_;
    std::vector<Label> edges_;
    std::uint32_t search_ = 0;
    std::vector<Label> reached_;
};

}  // namespace stockade
