// Tiles in cells: placement under the two-point rule, and collapse.
//
// Between calls:
//  - no two tiles overlap;
//  - every tile has a chain of connections to a grounded tile.
// The grid keeps proof of those chains in one of two forms: routes (collapse.cpp) or, where routes would be slow,
// a forest (forest_collapse.cpp). They only make collapse cheap. What stands and falls does not depend on them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/content_spec.hpp"
#include "core/grid/cell_table.hpp"
#include "core/grid/heightmap.hpp"
#include "core/grid/shape.hpp"
#include "core/grid/tour_forest.hpp"
#include "core/hash.hpp"
#include "core/ids.hpp"
#include "core/verdict.hpp"

namespace stockade {

struct Tile {
    Label label{};
    TileTypeIndex type{};
    Cell cell;
    Rotation rotation{};
    Health health = 0;

    bool operator==(const Tile&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & label & type & cell & rotation & health;
    }
};

/// Once it has grown to its working size, no action allocates.
class Grid {
public:
    /// A null or empty terrain is flat. Throws Malformed for one whose sides and values disagree.
    Grid(const std::vector<TileSpec>& types, std::shared_ptr<const Heightmap> terrain);

    /// Throws Malformed for a label, type or rotation that is out of range.
    Verdict place(Label label, TileTypeIndex type, Cell cell, Rotation rotation);
    /// What `place` would say if the label were free. Throws as it does.
    Verdict judge_place(TileTypeIndex type, Cell cell, Rotation rotation) const;
    /// Throws Malformed for negative damage.
    Verdict hit(Label label, Health thousandths);
    Verdict remove(Label label);

    /// What the last call removed: its target, then the fallen in label order. Each is as it was before the call.
    std::span<const Tile> removed() const { return removed_; }

    std::optional<Tile> find(Label label) const;
    bool contains(Label label) const { return slot_of(label) != no_tile_slot; }
    std::size_t size() const { return tiles_.size() - spare_slots_.size(); }
    /// In label order.
    std::vector<Tile> tiles() const;

    /// Calls `visit(const Tile&)` for each tile in the cell, in no particular order.
    template <class Visit>
    void for_each_in(Cell cell, Visit visit) const {
        if (!in_bounds(cell)) return;
        for (TileSlot slot = cells_.first_in(cell); slot != no_tile_slot; slot = links_[slot].next_in_cell) {
            visit(tiles_[slot]);
        }
    }

    // These two take a tile that stands.
    /// The others that it is connected to, in label order.
    std::vector<Tile> neighbours_of(const Tile& tile) const;
    bool is_grounded(const Tile& tile) const;

    Hash hash() const { return hash_; }
    Hash hash_from_scratch() const;

    /// Keeps the memory, and costs as much as the most tiles that stood since the last clear.
    void clear();
    /// Replaces all tiles. Throws Malformed, and leaves the grid empty, unless play could have left them so.
    void restore(std::span<const Tile> tiles);

    /// Changes from routes to the forest until the next clear, at a cost like that of placing every tile again.
    void switch_to_forest();
    /// Spreads that change over the next actions. The grid does so by itself when it pays.
    void start_growing_forest();
    bool uses_forest() const { return form_ == Form::forest; }
    /// The tiles that collapse has searched from since the last clear: a measure of its work that needs no clock.
    std::uint64_t tiles_searched() const { return tiles_searched_; }

private:
    /// While the forest is grown, collapse goes by routes, and both are kept up.
    enum class Form : std::uint8_t { routes, growing_forest, forest };

    /// What a search has learnt about a tile. All are `unknown` between searches.
    enum class Mark : std::uint8_t { unknown, cut_off, reached };

    /// The part of a tile that its neighbours read, kept small.
    struct Links {
        Connectivity points : point_count = 0;
        Mark mark : 8 = Mark::unknown;
        TileSlot next_in_cell = no_tile_slot;
        TileSlot support = no_tile_slot;  ///< or `ground`; no_tile_slot while its route is broken
        std::uint32_t rank = 0;
    };

    /// How much was built on each grounded tile. Rerouting leaves it as it was, so it is only an estimate.
    struct Bearing {
        TileSlot footing = 0;    ///< where the tile's first route ended
        std::uint32_t load = 0;  ///< the tiles that name this one so
    };

    struct SearchStep {
        TileSlot slot;
        std::uint32_t came_from;  ///< a position in `search_`
    };

    static constexpr TileSlot ground = no_tile_slot - 1;

    TileSlot slot_of(Label label) const {
        return index_of(label) < slots_by_label_.size() ? slots_by_label_[index_of(label)] : no_tile_slot;
    }
    const Shape& shape_of(const Tile& tile) const {
        return (*shapes_)[index_of(tile.type) * rotation_count + index_of(tile.rotation)];
    }
    Hash hash_of_tile(const Tile& tile) const;

    /// The first tile connected to `tile` for which `accept(slot)` is true. A standing tile is connected to itself.
    template <class Accept>
    TileSlot find_connected(const Tile& tile, Accept accept) const {
        for (const Contact& joint : shape_of(tile).joints) {
            TileSlot slot = cells_.first_in(tile.cell + joint.step);
            for (; slot != no_tile_slot; slot = links_[slot].next_in_cell) {
                if (enough_points(joint.mask & links_[slot].points) && accept(slot)) return slot;
            }
        }
        return no_tile_slot;
    }

    void require_in_range(const Tile& tile) const;
    bool overlaps(const Tile& tile) const;
    /// All of the placement rule but the label and connections: `unsupported` means that the tile is not grounded.
    Verdict judge_alone(const Tile& tile) const;
    TileSlot insert(const Tile& tile);
    void erase(TileSlot slot);
    void restore_into_empty(std::span<const Tile> tiles);
    bool has_route(TileSlot slot) const { return links_[slot].support != no_tile_slot; }
    bool rest_on_a_neighbour(TileSlot slot);
    void spread_route_from(TileSlot start);

    // collapse.cpp
    void remove_and_collapse(TileSlot slot);
    void collapse_by_routes(TileSlot removed);
    void reroute_or_drop(TileSlot orphan, std::uint32_t rank_at_risk);
    bool route_holds(TileSlot slot, std::uint32_t rank_at_risk);
    bool route_ends_on_the_ground(TileSlot slot) const;
    void reroute(std::uint32_t last_step, TileSlot holder);
    void rest_on(TileSlot slot, TileSlot support);
    std::uint32_t load_under(TileSlot slot) const { return bearings_[bearings_[slot].footing].load; }

    // forest_collapse.cpp
    void grow_forest(std::size_t slots);
    Connectivity points_shared_with(TileSlot slot, TileSlot neighbour) const;
    void add_to_forest(TileSlot slot, bool grounded);
    void collapse_by_forest(TileSlot removed);
    void rejoin_or_drop(TileSlot start);
    bool search_from(TileSlot slot);
    bool probe(TileSlot slot);

    std::shared_ptr<const std::vector<Shape>> shapes_;  ///< by type, then rotation
    std::shared_ptr<const Heightmap> terrain_;

    // By slot. A spare slot's tile has no health.
    std::vector<Tile> tiles_;
    std::vector<Links> links_;
    std::vector<Bearing> bearings_;
    std::vector<TileSlot> spare_slots_;

    std::vector<TileSlot> slots_by_label_;
    CellTable cells_;
    Hash hash_ = 0;
    std::vector<Tile> removed_;

    TourForest forest_;
    Form form_ = Form::routes;
    TileSlot slots_in_forest_ = 0;  ///< the first so many
    std::uint64_t route_debt_ = 0;  ///< what routes have lately cost beyond their allowance, in steps along a route
    std::uint64_t tiles_searched_ = 0;

    // Working space of a collapse.
    std::vector<TileSlot> orphans_;
    std::vector<SearchStep> search_;
    std::vector<TileSlot> marked_;
};

}  // namespace stockade
