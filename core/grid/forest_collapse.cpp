// Collapse where routes have proved slow: large structures whose support moves far.
//
// The tiles are kept in a forest whose edges are connections, and each tree holds a grounded tile. A removal splits
// one tree. A piece that still holds ground stands, however far away that is. Any other needs a spare connection,
// one that is not an edge, to another tree. Two searches look for that in step:
//  - one spreads from the cut. It finds a spare that is near, and if it runs out it has found exactly what falls;
//  - the other probes single tiles anywhere in the piece. It finds the spare on the far side of a ring.
//
// Probes take first the tiles that have been probed least. As in the levels of Holm, de Lichtenberg and Thorup, a
// failure is remembered, so the solid inside of a structure is not gone through again and again. A spare is made only
// by placing a tile, and its two ends go to the head of the queue. This has no proven bound, as their levels have,
// but it needs no memory for each connection. At worst it costs a logarithm times the search from the cut.
#include "base/assert.hpp"
#include "core/grid/grid.hpp"

namespace stockade {
namespace {

/// A probe asks the forest about every neighbour of a tile, and the search from the cut only about new ones.
constexpr std::size_t tiles_searched_per_probe = 3;

}  // namespace

void Grid::switch_to_forest() {
    if (uses_forest_) return;
    uses_forest_ = true;
    // The searches that led here were long, and the forest's are short.
    search_ = std::vector<SearchStep>();
    marked_ = std::vector<TileSlot>();
    forest_.reserve(tiles_.size());
    for (TileSlot slot = 0; slot < tiles_.size(); ++slot) forest_.add(slot, links_[slot].support == ground);
    for (TileSlot slot = 0; slot < tiles_.size(); ++slot) {
        if (tiles_[slot].health > 0 && links_[slot].support != ground) forest_.join(links_[slot].support, slot);
    }
}

void Grid::add_to_forest(TileSlot slot, bool grounded) {
    forest_.add(slot, grounded);
    find_connected(tiles_[slot], [&](TileSlot neighbour) {
        if (neighbour == slot || forest_.join(neighbour, slot)) return false;
        forest_.favour(slot);
        forest_.favour(neighbour);
        return false;
    });
    STOCKADE_DEBUG_ASSERT(forest_.holds_ground(slot));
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
    for (std::size_t step = 1; step <= marked_.size() && !is_saved; ++step) {
        is_saved = search_from(marked_[step - 1]) ||
                   (step % tiles_searched_per_probe == 0 && probe(forest_.next_to_probe(start)));
    }

    for (const TileSlot slot : marked_) links_[slot].mark = Mark::unknown;
    if (is_saved) return;
    for (const TileSlot slot : marked_) {
        forest_.remove(slot);
        erase(slot);
    }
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
        return links_[neighbour].mark != Mark::reached && forest_.join(neighbour, slot) && forest_.holds_ground(slot);
    };
    return find_connected(tiles_[slot], brings_ground) != no_tile_slot;
}

}  // namespace stockade
