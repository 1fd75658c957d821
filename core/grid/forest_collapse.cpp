// Collapse where routes would be slow: large structures whose support moves far.
//
// The tiles are kept in a forest whose edges are connections. A removal splits
// one tree. A piece that still holds a grounded tile stands, however far away that is. Any other needs a spare
// connection, one that is not an edge, to another tree. Two searches look for that in step:
//  - one spreads from the cut. It finds a spare that is near, and if it runs out it has found exactly what falls;
//  - the other probes single tiles anywhere in the piece. It finds the spare on the far side of a ring.
//
// Probes take first the tiles that have been probed least. As in the levels of Holm, de Lichtenberg and Thorup, a
// failure is remembered, so the solid inside of a structure is not gone through again and again. A spare is made only
// by placing a tile, and its two ends go to the head of the queue. This has no proven bound, as their levels have,
// but it needs no memory for each connection. At worst it costs a logarithm times the search from the cut.
#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "core/grid/grid.hpp"

namespace stockade {
namespace {

/// A probe asks the forest about every neighbour of a tile, and the search from the cut only about new ones.
constexpr std::size_t tiles_searched_per_probe = 3;
/// The tile that was placed last is the likeliest to have closed a loop, so a few probes come before any search.
constexpr std::size_t first_probes = 2;
constexpr std::size_t slots_grown_per_action = 32;

}  // namespace

void Grid::switch_to_forest() {
    start_growing_forest();
    if (form_ == Form::growing_forest) grow_forest(tiles_.size());
}

void Grid::start_growing_forest() {
    if (form_ != Form::routes) return;
    form_ = Form::growing_forest;
    forest_.reserve(tiles_.size());
}

/// Takes in that many more slots, and a few besides.
void Grid::grow_forest(std::size_t slots) {
    STOCKADE_DEBUG_ASSERT(form_ == Form::growing_forest);
    const std::size_t end = std::min(slots_in_forest_ + slots + slots_grown_per_action, tiles_.size());
    while (slots_in_forest_ < end) {
        const TileSlot slot = slots_in_forest_++;
        if (tiles_[slot].health > 0) add_to_forest(slot, links_[slot].support == ground);
    }
    if (slots_in_forest_ == tiles_.size()) form_ = Form::forest;
}

/// In the bits of the first tile's cell.
Connectivity Grid::points_shared_with(TileSlot slot, TileSlot neighbour) const {
    const Cell here = tiles_[slot].cell;
    const Cell there = tiles_[neighbour].cell;
    const auto step = [&](std::int32_t Cell::* axis) { return static_cast<std::int8_t>(here.*axis - there.*axis); };
    return links_[slot].points &
           connectivity_seen_from({step(&Cell::x), step(&Cell::y), step(&Cell::z)}, links_[neighbour].points);
}

void Grid::add_to_forest(TileSlot slot, bool grounded) {
    forest_.add(slot, grounded);
    Connectivity touched = 0;
    find_connected(tiles_[slot], [&](TileSlot neighbour) {
        if (neighbour == slot || (form_ != Form::forest && neighbour >= slots_in_forest_)) return false;
        const Connectivity shared = points_shared_with(slot, neighbour);
        // Two neighbours that touch one point of this tile are most likely joined nearby.
        const auto loop = (std::exchange(touched, touched | shared) & shared) != 0 ? TourForest::Loop::short_one
                                                                                   : TourForest::Loop::maybe_long;
        if (forest_.join(neighbour, slot)) return false;
        forest_.favour(slot, loop);
        forest_.favour(neighbour, loop);
        return false;
    });
}

void Grid::collapse_by_forest(TileSlot removed) {
    forest_.remove(removed);
    // Each piece holds a neighbour. They are listed first, since dropping a piece changes the cells.
    orphans_.clear();
    find_connected(removed_.front(), [&](TileSlot neighbour) {
        orphans_.push_back(neighbour);
        return false;
    });
    for (const TileSlot neighbour : orphans_) {
        if (tiles_[neighbour].health > 0 && !forest_.holds_ground(neighbour)) rejoin_or_drop(neighbour);
    }
}

/// Both searches join every tree that they meet, so all that is marked is in the tree of `start`.
void Grid::rejoin_or_drop(TileSlot start) {
    marked_.assign(1, start);
    links_[start].mark = Mark::reached;

    bool is_saved = false;
    for (std::size_t tries = 0; tries < first_probes && !is_saved && forest_.has_favourite(start); ++tries)
        is_saved = probe(forest_.next_to_probe(start));
    for (std::size_t step = 1; step <= marked_.size() && !is_saved; ++step) {
        is_saved = search_from(marked_[step - 1]) ||
                   (step % tiles_searched_per_probe == 0 && probe(forest_.next_to_probe(start)));
    }

    for (const TileSlot slot : marked_) links_[slot].mark = Mark::unknown;
    if (is_saved) return;
    forest_.remove_tree(start);
    for (const TileSlot slot : marked_) erase(slot);
}

/// Marks the tile's neighbours. Returns whether one of them brought the ground to its tree.
bool Grid::search_from(TileSlot slot) {
    ++tiles_searched_;
    const auto brings_ground = [&](TileSlot neighbour) {
        if (links_[neighbour].mark == Mark::reached) return false;
        links_[neighbour].mark = Mark::reached;
        marked_.push_back(neighbour);
        return forest_.join(neighbour, slot) && forest_.holds_ground(slot);
    };
    return find_connected(tiles_[slot], brings_ground) != no_tile_slot;
}

/// Returns whether an unmarked neighbour brought the ground to the tile's tree. It marks nothing.
bool Grid::probe(TileSlot slot) {
    ++tiles_searched_;
    const auto brings_ground = [&](TileSlot neighbour) {
        return neighbour != slot && links_[neighbour].mark != Mark::reached && forest_.join(neighbour, slot) &&
               forest_.holds_ground(slot);
    };
    const TileSlot holder = find_connected(tiles_[slot], brings_ground);
    if (holder == no_tile_slot) return false;
    // Their connection is spare no more.
    forest_.stop_favouring(holder);
    forest_.stop_favouring(slot);
    return true;
}

}  // namespace stockade
