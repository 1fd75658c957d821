// Collapse: which tiles lose the ground when one goes.
//
// Every tile that is not grounded names a connected tile as its support, and following supports ends at a grounded
// tile: that is its route. A tile's rank is at least that of its support.
//
// Only the tiles that rested on the one that went, its orphans, can have lost their route. From each we search outwards
// for a tile whose route still holds. If there is one, the path to it becomes the orphan's route, and all that rests on
// the orphan is saved without being visited. If there is none, the search has found exactly what falls.
//
// NVIDIA Blast checks a route by walking it to the root. Ranks end that walk early: a route never climbs in rank,
// so a tile that ranks below every orphan cannot depend on one.
//
// Nothing is cheaper while another support is near, as it nearly always is. But when a bridge loses a pier, the search
// crosses the bridge. So searches that save tiles run up a debt, and once that would have paid for building the
// forest of forest_collapse.cpp, the grid changes to it.
#include <algorithm>
#include <limits>

#include "core/grid/grid.hpp"

namespace stockade {
namespace {

// Rough costs, in steps along a route.
constexpr std::uint64_t cost_of_searching_a_tile = 16;
constexpr std::uint64_t cost_of_a_removal_in_the_forest = 512;
constexpr std::uint64_t cost_of_adding_a_tile_to_the_forest = 24;

}  // namespace

void Grid::remove_and_collapse(TileSlot slot) {
    erase(slot);
    if (uses_forest_) {
        collapse_by_forest(slot);
    } else {
        collapse_by_routes(slot);
        route_debt_ -= std::min(route_debt_, cost_of_a_removal_in_the_forest);
        if (route_debt_ > cost_of_adding_a_tile_to_the_forest * tiles_.size()) switch_to_forest();
    }
    std::ranges::sort(removed_.begin() + 1, removed_.end(), {}, &Tile::label);
}

void Grid::collapse_by_routes(TileSlot removed) {
    orphans_.clear();
    std::uint32_t rank_at_risk = std::numeric_limits<std::uint32_t>::max();
    find_connected(removed_.front(), [&](TileSlot neighbour) {
        Links& links = links_[neighbour];
        if (links.support != removed) return false;
        links.support = no_tile_slot;
        rank_at_risk = std::min(rank_at_risk, links.rank);
        orphans_.push_back(neighbour);
        return false;
    });

    for (const TileSlot orphan : orphans_) {
        // The search from an earlier orphan may have dropped this one, or rerouted it.
        const bool settled = tiles_[orphan].health == 0 || links_[orphan].support != no_tile_slot;
        if (!settled) reroute_or_drop(orphan, rank_at_risk);
    }
    STOCKADE_DEBUG_ASSERT(std::ranges::all_of(
        orphans_, [&](TileSlot orphan) { return tiles_[orphan].health == 0 || route_ends_on_the_ground(orphan); }));
}

void Grid::reroute_or_drop(TileSlot orphan, std::uint32_t rank_at_risk) {
    search_.assign(1, {orphan, 0});
    marked_.assign(1, orphan);
    links_[orphan].mark = Mark::reached;

    TileSlot holder = no_tile_slot;
    std::uint32_t step = 0;
    for (; step < search_.size() && holder == no_tile_slot; ++step) {
        holder = find_connected(tiles_[search_[step].slot], [&](TileSlot neighbour) {
            if (links_[neighbour].mark == Mark::reached) return false;
            if (route_holds(neighbour, rank_at_risk)) return true;
            links_[neighbour].mark = Mark::reached;
            search_.push_back({neighbour, step});
            return false;
        });
        if (holder != no_tile_slot) reroute(step, holder);
    }

    for (const TileSlot slot : marked_) links_[slot].mark = Mark::unknown;
    tiles_searched_ += step;
    if (holder == no_tile_slot) {
        for (const SearchStep& fallen : search_) erase(fallen.slot);
    } else {
        route_debt_ += cost_of_searching_a_tile * step + marked_.size();
    }
}

/// A broken route is marked as far as it was walked, so that a search walks no stretch twice.
bool Grid::route_holds(TileSlot slot, std::uint32_t rank_at_risk) {
    TileSlot end = slot;
    for (std::size_t walked = 0; end != no_tile_slot && links_[end].mark == Mark::unknown; end = links_[end].support) {
        // Only a fault could make routes loop. Carrying on lets the invariants name the step that did it.
        if (++walked > links_.size()) break;
        if (links_[end].rank < rank_at_risk || links_[end].support == ground) {
            route_debt_ += walked;
            return true;
        }
    }
    for (; slot != end; slot = links_[slot].support) {
        links_[slot].mark = Mark::cut_off;
        marked_.push_back(slot);
    }
    return false;
}

bool Grid::route_ends_on_the_ground(TileSlot slot) const {
    for (std::size_t walked = 0; walked < links_.size() && slot < links_.size() && tiles_[slot].health > 0; ++walked) {
        slot = links_[slot].support;
    }
    return slot == ground;
}

/// Hangs the path of the search, from `last_step` back to the orphan, from `holder`.
void Grid::reroute(std::uint32_t last_step, TileSlot holder) {
    // Lowering a rank never troubles the tiles that rest on it, so the whole path takes its lowest.
    std::uint32_t rank = links_[search_.front().slot].rank;
    for (std::uint32_t step = last_step; step != 0; step = search_[step].came_from) {
        rank = std::min(rank, links_[search_[step].slot].rank);
    }
    TileSlot support = holder;
    for (std::uint32_t step = last_step;; step = search_[step].came_from) {
        const TileSlot slot = search_[step].slot;
        links_[slot].support = support;
        links_[slot].rank = rank;
        support = slot;
        if (step == 0) break;
    }
    // A grounded tile has rank 0, which ends this walk.
    for (TileSlot slot = holder; links_[slot].rank > rank; slot = links_[slot].support) links_[slot].rank = rank;
}

}  // namespace stockade
