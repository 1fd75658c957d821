#include "core/grid/tour_forest.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "core/hash.hpp"

namespace stockade {
namespace {

/// Building tile after tile makes a splay tree a chain, and the first look at its far end would cost all of it.
constexpr std::uint64_t additions_between_splays = 32;

}  // namespace

void TourForest::clear() {
    nodes_.clear();
    spare_arcs_ = none;
    additions_ = 0;
}

void TourForest::reserve(std::size_t slots) { nodes_.reserve(1 + slots * nodes_per_slot); }

void TourForest::add(TileSlot tile, bool grounded) {
    // A forest has fewer edges than tiles, so a pair of arcs for each slot is enough.
    for (auto slot = static_cast<TileSlot>(nodes_.size() / nodes_per_slot); slot <= tile; ++slot) {
        nodes_.resize(node_of(slot) + 1);
        release_arc(node_of(slot) - 1);
    }
    const Key key = grounded ? grounded_key : ordinary_key;
    nodes_[node_of(tile)] = {.key = key, .least_key = key};
    if (++additions_ % additions_between_splays == 0) splay_any_node();
}

void TourForest::remove_tree(TileSlot tile) {
    splay(node_of(tile));
    // Rotating each left child up turns the tree into a list as it is walked, which needs no stack.
    for (NodeIndex node = node_of(tile); node != none;) {
        const auto [before, after] = nodes_[node].children;
        if (before != none) {
            nodes_[node].children[left] = std::exchange(nodes_[before].children[right], node);
            node = before;
            continue;
        }
        nodes_[node] = {};
        if (node % nodes_per_slot == 1) release_arc(node);
        node = after;
    }
}

void TourForest::remove(TileSlot tile) {
    splay(node_of(tile));
    // From a tile, the tour goes out along an edge, round all that lies beyond it and back, and then takes the next.
    for (NodeIndex rest = open_at(node_of(tile)); rest != none;) {
        const NodeIndex out = splay_first(rest);
        STOCKADE_DEBUG_ASSERT(nodes_[out].key == arc_key);
        const NodeIndex back = twin_of(out);
        detach(out, right);
        splay(back);
        detach(back, left);
        rest = detach(back, right);
        release_arc(out);
    }
}

bool TourForest::join(TileSlot one, TileSlot other) {
    const NodeIndex host = node_of(one);
    const NodeIndex guest = node_of(other);
    splay(host);
    splay(guest);
    if (host == guest || nodes_[host].parent != none) return false;

    const NodeIndex out = take_arc();
    // The host's tour takes a detour: out, the guest, the rest of the guest's tour, and back.
    const NodeIndex way_back = assemble(open_at(guest), twin_of(out), detach(host, right));
    const NodeIndex way_out = assemble(detach(host, left), host, assemble(none, out, none));
    assemble(way_out, guest, way_back);
    return true;
}

bool TourForest::holds_ground(TileSlot tile) {
    splay(node_of(tile));
    return nodes_[node_of(tile)].least_key == grounded_key;
}

TileSlot TourForest::next_to_probe(TileSlot tile) {
    NodeIndex node = node_of(tile);
    splay(node);
    const Key least = nodes_[node].least_key;
    STOCKADE_DEBUG_ASSERT(least != grounded_key && least != arc_key);
    while (nodes_[node].key != least) {
        const auto [before, after] = nodes_[node].children;
        node = nodes_[before].least_key == least ? before : after;
    }
    splay(node);
    if (least + 1 < arc_key) ++nodes_[node].key;
    update(node);
    return tile_of(node);
}

bool TourForest::has_favourite(TileSlot tile) {
    splay(node_of(tile));
    return nodes_[node_of(tile)].least_key == favoured_key;
}

void TourForest::favour(TileSlot tile, Loop loop) {
    const Key key = loop == Loop::maybe_long ? favoured_key : short_loop_key;
    if (nodes_[node_of(tile)].key > key) set_key(node_of(tile), key);
}

void TourForest::stop_favouring(TileSlot tile) {
    const Key key = nodes_[node_of(tile)].key;
    if (key != grounded_key && key < short_loop_key) set_key(node_of(tile), once_favoured_key);
}

void TourForest::set_key(NodeIndex node, Key key) {
    splay(node);
    nodes_[node].key = key;
    update(node);
}

TourForest::NodeIndex TourForest::take_arc() {
    STOCKADE_DEBUG_ASSERT(spare_arcs_ != none);
    return std::exchange(spare_arcs_, nodes_[spare_arcs_].children[left]);
}

void TourForest::release_arc(NodeIndex arc) { nodes_[arc] = {.children = {std::exchange(spare_arcs_, arc), none}}; }

// Sequences, as splay trees. Each is named by its root, and `none` is the empty one.

inline void TourForest::update(NodeIndex node) {
    const auto [before, after] = nodes_[node].children;
    nodes_[node].least_key = std::min({nodes_[node].key, nodes_[before].least_key, nodes_[after].least_key});
}

/// Leaves the parent to be updated.
inline void TourForest::attach(NodeIndex parent, Side side, NodeIndex child) {
    nodes_[parent].children[side] = child;
    nodes_[child].parent = parent;
}

/// Leaves the parent to be updated.
TourForest::NodeIndex TourForest::detach(NodeIndex parent, Side side) {
    const NodeIndex child = std::exchange(nodes_[parent].children[side], none);
    nodes_[child].parent = none;
    return child;
}

TourForest::NodeIndex TourForest::assemble(NodeIndex before, NodeIndex middle, NodeIndex after) {
    attach(middle, left, before);
    attach(middle, right, after);
    update(middle);
    return middle;
}

TourForest::NodeIndex TourForest::concatenate(NodeIndex before, NodeIndex after) {
    if (before == none || after == none) return before == none ? after : before;
    const NodeIndex first = splay_first(after);
    return assemble(before, first, nodes_[first].children[right]);
}

/// Takes the root out of its tour, and returns the rest, starting from there.
TourForest::NodeIndex TourForest::open_at(NodeIndex root) {
    const NodeIndex before = detach(root, left);
    return concatenate(detach(root, right), before);
}

/// `side` is where the node hangs from its parent. Leaves the node itself to be updated.
inline void TourForest::rotate_up(NodeIndex node, Side side) {
    const NodeIndex parent = nodes_[node].parent;
    const Side inner{side == left};
    attach(nodes_[parent].parent, side_of(parent), node);
    attach(parent, side, nodes_[node].children[inner]);
    attach(node, inner, parent);
    update(parent);
}

/// Makes the node the root, and about halves the depth of all on the way there.
void TourForest::splay(NodeIndex node) {
    while (nodes_[node].parent != none) {
        const NodeIndex parent = nodes_[node].parent;
        const Side side = side_of(node);
        if (nodes_[parent].parent == none) {
            rotate_up(node, side);
        } else {
            const Side parents_side = side_of(parent);
            rotate_up(side == parents_side ? parent : node, side);
            rotate_up(node, parents_side);
        }
    }
    update(node);
}

void TourForest::splay_any_node() { splay(static_cast<NodeIndex>(1 + hash_of(additions_) % (nodes_.size() - 1))); }

TourForest::NodeIndex TourForest::splay_first(NodeIndex root) {
    NodeIndex first = root;
    while (nodes_[first].children[left] != none) first = nodes_[first].children[left];
    splay(first);
    return first;
}

}  // namespace stockade
