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
// crosses the bridge. So the grid changes to the forest of forest_collapse.cpp as soon as many tiles are built on one
// footing, before any such search. Demolition can leave a bridge too, so searches that save tiles also run up a debt,
// and the grid changes once that would have paid for the forest.
#include <algorithm>
#include <limits>

#include "core/grid/grid.hpp"

namespace stockade {
namespace {

// Rough costs, in steps along a route.
constexpr std::uint64_t cost_of_searching_a_tile = 16;
constexpr std::uint64_t cost_of_a_removal_in_the_forest = 512;
constexpr std::uint64_t cost_of_adding_a_tile_to_the_forest = 24;

/// A search stays among the tiles that rested on the one that went, so this bounds it.
constexpr std::uint32_t footing_load_max = 512;

}  // namespace

void Grid::rest_on(TileSlot slot, TileSlot support) {
    constexpr std::uint32_t rank_max = std::numeric_limits<std::uint32_t>::max();
    STOCKADE_DEBUG_ASSERT(support == ground || has_route(support));
    if (form_ == Form::routes && support != ground && load_under(support) >= footing_load_max) {
        find_connected(tiles_[slot], [&](TileSlot neighbour) {
            if (has_route(neighbour) && load_under(neighbour) < load_under(support)) support = neighbour;
            return false;
        });
        if (load_under(support) >= footing_load_max) start_growing_forest();
    }
    links_[slot].support = support;
    links_[slot].rank = support == ground ? 0 : std::min(links_[support].rank, rank_max - 1) + 1;
    bearings_[slot].footing = support == ground ? slot : bearings_[support].footing;
    ++bearings_[bearings_[slot].footing].load;
}

void Grid::remove_and_collapse(TileSlot slot) {
    const std::size_t spare_before = spare_slots_.size();
    const std::uint64_t searched_before = tiles_searched_;
    erase(slot);
    if (form_ == Form::forest) {
        collapse_by_forest(slot);
    } else {
        collapse_by_routes(slot);
        route_debt_ -= std::min(route_debt_, cost_of_a_removal_in_the_forest);
        if (route_debt_ > cost_of_adding_a_tile_to_the_forest * tiles_.size()) start_growing_forest();
    }
    if (form_ == Form::growing_forest) {
        for (const TileSlot gone : std::span(spare_slots_).subspan(spare_before)) {
            if (gone < slots_in_forest_) forest_.remove(gone);
        }
        // The longer the searches, the sooner the forest is needed.
        grow_forest((tiles_searched_ - searched_before) / 2);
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
