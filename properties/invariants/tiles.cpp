// The grid's three invariants.
#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/invariants/tile_lattice.hpp"

namespace stockade {
namespace {

std::string place_of(const Tile& tile) { return fmt::format("({}, {}, {})", tile.cell.x, tile.cell.y, tile.cell.z); }

/// Searches from tiles for the ground. Within a round they share what they learn, so no tile is visited twice.
class GroundSearch {
public:
    explicit GroundSearch(const TileLattice& lattice) : lattice_(lattice) {}

    /// After `visits_max` tiles the round gives up, and finds nothing more floating.
    void start_round(std::size_t visits_max = std::numeric_limits<std::size_t>::max()) {
        first_of_round_ = search_ + 1;
        visits_left_ = visits_max;
    }

    bool has_given_up() const { return visits_left_ == 0; }

    /// All that is connected to `start`, if none of it is grounded and this round has not said so yet.
    std::span<const Tile> floating_with(const Grid& grid, const Tile& start) {
        if (has_given_up() || mark_of(start) >= first_of_round_ || lattice_.is_grounded(start)) return {};
        ++search_;
        reached_.clear();
        path_.clear();
        // Depth first and lowest first, since the ground is mostly straight down.
        for (const Tile* next = &start; next != nullptr; next = unvisited_neighbour(grid)) {
            // An earlier search that was not grounded took all that it was connected to.
            if (mark_of(*next) >= first_of_round_ || lattice_.is_grounded(*next) || --visits_left_ == 0) return {};
            mark_of(*next) = search_;
            reached_.push_back(*next);
            path_.push_back(next);
        }
        return reached_;
    }

private:
    /// Of the last tile on the path that has one. The path goes back to that tile.
    const Tile* unvisited_neighbour(const Grid& grid) {
        const auto is_unvisited = [&](const Tile& tile) { return mark_of(tile) != search_; };
        for (; !path_.empty(); path_.pop_back()) {
            if (const Tile* found = lattice_.find_connected(grid, *path_.back(), is_unvisited)) return found;
        }
        return nullptr;
    }

    std::uint64_t& mark_of(const Tile& tile) {
        if (index_of(tile.label) >= marks_.size()) marks_.resize(index_of(tile.label) + 1);
        return marks_[index_of(tile.label)];
    }

    const TileLattice& lattice_;
    std::vector<std::uint64_t> marks_;  ///< by label: the last search that reached it
    std::uint64_t search_ = 0;
    std::uint64_t first_of_round_ = 1;
    std::size_t visits_left_ = 0;
    std::vector<Tile> reached_;
    std::vector<const Tile*> path_;
};

class NoOverlap : public Invariant {
public:
    explicit NoOverlap(const WorldSetup& setup) : Invariant({.events = {EventKind::tile_placed}}), lattice_(setup) {}

    void check_step(const AppliedStep& step) override {
        const Grid& grid = step.world.grid();
        const std::optional<Tile> placed = grid.find(step.action.label);
        if (!placed) return;
        lattice_.for_each_overlapping(grid, *placed, [&](const Tile& other) { blame(step.world, *placed, other); });
    }

    /// This does not trust the grid's own index of cells.
    void audit(const Interval& interval) override {
        const Grid& grid = interval.world.grid();
        claims_.clear();
        for (const Tile& tile : grid.tiles()) {
            for (const PlainPoint& centre : lattice_.occupied_by(tile))
                claims_.emplace_back(moved_to(tile.cell, centre), tile.label);
        }
        std::ranges::sort(claims_);
        for (std::size_t i = 1; i < claims_.size(); ++i) {
            if (claims_[i - 1].first != claims_[i].first) continue;
            blame(interval.world, *grid.find(claims_[i - 1].second), *grid.find(claims_[i].second));
        }
    }

private:
    void blame(const World& world, Tile one, Tile other) {
        if (one.label < other.label) std::swap(one, other);
        report(culprit(one, world.content()), [&] {
            return Explanation{fmt::format("the one at {} holds a face or an octant of the {} at {}", place_of(one),
                                           world.content()[other.type].name, place_of(other))};
        });
    }

    TileLattice lattice_;
    std::vector<std::pair<PlainPoint, Label>> claims_;
};

class TwoPointSupport : public Invariant {
public:
    explicit TwoPointSupport(const WorldSetup& setup)
        : Invariant({.events = {EventKind::tile_placed, EventKind::tiles_removed}}), lattice_(setup) {}

    void check_step(const AppliedStep& step) override {
        const Grid& grid = step.world.grid();
        search_.start_round(visits_in_a_step_max);
        if (const std::optional<Tile> placed = grid.find(step.action.label)) {
            // Whatever it connects to was supported a step ago.
            const auto any = [](const Tile&) { return true; };
            if (!lattice_.is_grounded(*placed) && !lattice_.any_connected(grid, *placed, any))
                check(step.world, *placed);
        }
        for (const Tile& removed : grid.removed()) {
            if (search_.has_given_up()) break;
            lattice_.any_connected(grid, removed, [&](const Tile& neighbour) {
                check(step.world, neighbour);
                return search_.has_given_up();
            });
        }
    }

    void audit(const Interval& interval) override {
        search_.start_round();
        for (const Tile& tile : interval.world.grid().tiles()) check(interval.world, tile);
    }

private:
    /// Anything larger that floats is left for the audit.
    static constexpr std::size_t visits_in_a_step_max = 8;

    void check(const World& world, const Tile& tile) {
        const std::span<const Tile> floating = search_.floating_with(world.grid(), tile);
        if (floating.empty()) return;
        const Tile& first = *std::ranges::min_element(floating, {}, &Tile::label);
        report(culprit(first, world.content()), [&] {
            return Explanation{fmt::format("the one at {} hangs in the air, in a group of {}", place_of(first),
                                           counted(floating.size(), "tile"))};
        });
    }

    TileLattice lattice_;
    GroundSearch search_{lattice_};
};

class CollapseMinimal : public Invariant {
public:
    explicit CollapseMinimal(const WorldSetup& setup)
        : Invariant({.events = {EventKind::tile_placed, EventKind::tiles_removed, EventKind::loaded}}),
          lattice_(setup) {}

    void start(const World& world) override { standing_ = world.grid().size(); }

    void check_step(const AppliedStep& step) override {
        const Grid& grid = step.world.grid();
        const std::size_t before = std::exchange(standing_, grid.size());
        if (step.action.verb != Verb::hit && step.action.verb != Verb::remove) return;

        if (standing_ + grid.removed().size() != before) {
            report({}, [&] {
                return Explanation{fmt::format("{} stood and {} went, but {} are left", counted(before, "tile"),
                                               grid.removed().size(), standing_)};
            });
        }
        // If any that fell had a chain, then the last of them on that chain was grounded or touched one that stands.
        const auto is_supported = [&](const Tile& tile) {
            search_.start_round();
            return search_.floating_with(grid, tile).empty();
        };
        for (const Tile& tile : grid.removed()) {
            if (tile.label == step.action.label) continue;
            if (!lattice_.is_grounded(tile) && !lattice_.any_connected(grid, tile, is_supported)) continue;
            report(culprit(tile, step.world.content()), [&] {
                return Explanation{fmt::format(
                    "the one at {} fell, though it still had a chain of connections to the ground", place_of(tile))};
            });
            return;
        }
    }

private:
    TileLattice lattice_;
    GroundSearch search_{lattice_};
    std::size_t standing_ = 0;
};

}  // namespace

const InvariantFactory no_overlap = factory_of<NoOverlap>("no-overlap");
const InvariantFactory two_point_support = factory_of<TwoPointSupport>("two-point-support");
const InvariantFactory collapse_minimal = factory_of<CollapseMinimal>("collapse-minimal");

}  // namespace stockade
