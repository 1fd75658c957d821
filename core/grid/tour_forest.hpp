// A forest over tiles whose trees can be joined, split and searched in amortised logarithmic time.
//
// Each tree is kept as its Euler tour, in a splay tree (Henzinger and King; Tarjan). A tour is a circular walk with
// one node for each tile and two for each edge: the arc out and the arc back. It has no root to move, so it costs
// nothing that a structure now rests on its other end.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/grid/cell_table.hpp"

namespace stockade {

/// Even a question reshapes the splay trees, so little here is const.
class TourForest {
public:
    /// What a spare connection closes, as far as can be told from its ends.
    enum class Loop : std::uint8_t { maybe_long, short_one };

    void clear();
    void reserve(std::size_t slots);

    /// The tile becomes a tree of its own.
    void add(TileSlot tile, bool grounded);
    /// The tile's tree falls apart into one for each edge that it had.
    void remove(TileSlot tile);
    /// Forgets all the tiles of this one's tree.
    void remove_tree(TileSlot tile);
    /// Adds an edge between two tiles, unless they are in one tree already. Returns whether it did.
    bool join(TileSlot one, TileSlot other);

    /// Whether any tile of this one's tree is grounded.
    bool holds_ground(TileSlot tile);

    /// The tile that has been probed least in this one's tree, which must not hold ground. It counts as probed again.
    TileSlot next_to_probe(TileSlot tile);
    /// Whether this one's tree holds a tile that was favoured for a long loop, and has not been probed since.
    bool has_favourite(TileSlot tile);
    /// Moves a tile up the queue for probing.
    void favour(TileSlot tile, Loop loop);
    /// Puts a tile that was favoured for a long loop back among the rest.
    void stop_favouring(TileSlot tile);

private:
    /// Of every three nodes, the first two are the arcs of some edge, and the third is a slot's tile.
    using NodeIndex = std::uint32_t;
    static constexpr NodeIndex nodes_per_slot = 3;
    /// A real node, before all those, so that links need no test. Its own links are written to, and mean nothing.
    static constexpr NodeIndex none = 0;

    /// The least key of a tour tells both whether it holds ground and, if not, where to probe. A probe adds one.
    using Key = std::uint16_t;
    static constexpr Key grounded_key = 0;
    static constexpr Key favoured_key = 1;
    static constexpr Key short_loop_key = 4;
    /// Behind the short loops, since the corner of a long ring passes for one.
    static constexpr Key once_favoured_key = 5;
    /// A favoured tile stays ahead of the rest through a few probes that were not meant for it.
    static constexpr Key ordinary_key = 8;
    static constexpr Key arc_key = std::numeric_limits<Key>::max();

    enum Side : std::uint8_t { left, right };

    struct Node {
        NodeIndex parent = none;
        std::array<NodeIndex, 2> children = {none, none};
        Key key = arc_key;
        Key least_key = arc_key;  ///< of itself and all below it
    };

    static NodeIndex node_of(TileSlot tile) { return (tile + 1) * nodes_per_slot; }
    static TileSlot tile_of(NodeIndex node) { return node / nodes_per_slot - 1; }
    static NodeIndex twin_of(NodeIndex arc) { return arc % nodes_per_slot == 1 ? arc + 1 : arc - 1; }

    Side side_of(NodeIndex node) const { return Side{nodes_[nodes_[node].parent].children[right] == node}; }

    void set_key(NodeIndex node, Key key);
    NodeIndex take_arc();
    void release_arc(NodeIndex arc);

    void update(NodeIndex node);
    void attach(NodeIndex parent, Side side, NodeIndex child);
    NodeIndex detach(NodeIndex parent, Side side);
    NodeIndex assemble(NodeIndex before, NodeIndex middle, NodeIndex after);
    NodeIndex concatenate(NodeIndex before, NodeIndex after);
    NodeIndex open_at(NodeIndex root);
    void rotate_up(NodeIndex node, Side side);
    void splay(NodeIndex node);
    void splay_any_node();
    NodeIndex splay_first(NodeIndex root);

    std::vector<Node> nodes_;
    NodeIndex spare_arcs_ = none;  ///< one of each unused pair, in a list through the left child
    std::uint64_t additions_ = 0;
};

}  // namespace stockade
