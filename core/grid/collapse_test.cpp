// Collapse in large structures: that it is right in both of its forms, and that its work does not grow with them.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "testing/siege.hpp"

namespace stockade {
namespace {

TEST(Collapse, ASiegeSearchesFewTilesForEachRemovalHoweverLargeItIs) {
    constexpr std::size_t removals = 1000;
    for (const auto& [name, make] : all_sieges) {
        const Siege siege = make(name == "rings" ? 70'000 : 20'000);
        Grid grid = siege.built();
        EXPECT_TRUE(grid.uses_forest()) << name << " is no hard game";
        std::uint64_t longest_search = 0;
        for (const Label label : std::span(siege.moves).first(removals * 2)) {
            const std::uint64_t before = grid.tiles_searched();
            siege.play(grid, label);
            longest_search = std::max(longest_search, grid.tiles_searched() - before);
        }
        // A ladder is saved by its next rung, which is half a bay away on average.
        EXPECT_LT(grid.tiles_searched(), (name == "ladder" ? 250 : 16) * removals) << name;
        EXPECT_LT(longest_search, siege.tiles.size() / 16) << name;

        for (const Tile& tile : siege.tiles) {
            if (tile.cell.y == 0) grid.remove(tile.label);
        }
        EXPECT_EQ(grid.size(), 0U) << name;
    }
}

TEST(Collapse, ARingThatWasClosedAtItsCornerIsSavedByAShortSearch) {
    const Siege ring = Siege::random_ring(8000);
    Grid grid = ring.built();
    for (const Label label : ring.moves) ring.play(grid, label);
    // The pier comes first, and then the floors in their order round the ring, 2,000 to a side.
    for (const Label corner : {Label{2001}, Label{4001}, Label{6001}}) {
        ring.play(grid, corner);
        ring.play(grid, corner);
        const std::uint64_t before = grid.tiles_searched();
        ring.play(grid, Label{100});
        EXPECT_LT(grid.tiles_searched() - before, 100U);
        ring.play(grid, Label{100});
    }
}

TEST(Collapse, RandomDemolitionKeepsToRoutes) {
    const Siege block = Siege::legs(5000);
    Grid grid(builtin_tiles(), nullptr);
    std::vector<Tile> order(block.tiles.begin() + 1, block.tiles.end() - 1);
    for (std::int32_t i = 0; i < 100; ++i)
        grid.place(id_at<Label>(block.tiles.size() + i), TileTypeIndex{0}, {i % 10, 0, i / 10}, {});
    for (const Tile& tile : order) block.play(grid, tile.label);
    std::ranges::shuffle(order, std::mt19937(1));
    for (const Tile& tile : order) grid.remove(tile.label);
    EXPECT_FALSE(grid.uses_forest());
}

TEST(Collapse, ABridgeThatLosesAllButTwoPiersChangesToTheForest) {
    const Siege bridge = Siege::bridge(2000);
    Grid grid(builtin_tiles(), nullptr);
    const auto pier_at = [&](std::int32_t x) { return id_at<Label>(bridge.tiles.size() + x); };
    for (std::int32_t x = 100; x < 2000; x += 100) grid.place(pier_at(x), TileTypeIndex{0}, {x, 0, 0}, {});
    for (const Tile& tile : bridge.tiles) bridge.play(grid, tile.label);
    EXPECT_FALSE(grid.uses_forest());
    for (std::int32_t x = 100; x < 2000; x += 100) grid.remove(pier_at(x));
    for (const Label label : bridge.moves) bridge.play(grid, label);
    EXPECT_TRUE(grid.uses_forest());
    EXPECT_LT(grid.tiles_searched(), 16 * bridge.removals());
}

TEST(Collapse, ARestoredGridStartsOnRoutesAgain) {
    const Siege siege = Siege::bridge(500);
    Grid grid = siege.built();
    for (const Label label : siege.moves) siege.play(grid, label);
    grid.restore(grid.tiles());
    EXPECT_EQ(grid.tiles_searched(), 0U);
    grid.remove(Label{250});
    EXPECT_FALSE(grid.uses_forest());
    EXPECT_EQ(grid.size(), 501U);
}

TEST(Collapse, ASwitchToTheForestIsDoneAtOnce) {
    Grid grid = Siege::bridge(500).built();
    ASSERT_FALSE(grid.uses_forest());
    grid.switch_to_forest();
    EXPECT_TRUE(grid.uses_forest());
}

TEST(Collapse, ALongBridgeIsRestoredStraightIntoTheForest) {
    Grid grid = Siege::bridge(5000).built();
    grid.restore(grid.tiles());
    EXPECT_TRUE(grid.uses_forest());
}

TEST(Collapse, EachTileThatFallsByRoutesCountsAsSearched) {
    const Siege bridge = Siege::bridge(100);
    Grid grid = bridge.built();
    for (const Tile& tile : bridge.tiles) {
        if (tile.cell.y == 0) grid.remove(tile.label);
    }
    ASSERT_EQ(grid.size(), 0U);
    EXPECT_GE(grid.tiles_searched(), 100U);
}

/// A square deck of floors, held at two opposite corners. What stands is plain to work out by flooding it.
class Deck {
public:
    static constexpr int side = 22;
    static constexpr int cells = side * side;

    Deck() {
        grid.place(Label{cells}, TileTypeIndex{0}, {0, 0, 0}, {});
        grid.place(Label{cells + 1}, TileTypeIndex{0}, {side - 1, 0, side}, {});
    }

    void place(int at) {
        if (grid.place(id_at<Label>(at), TileTypeIndex{1}, {at % side, 1, at / side}, {}) == Verdict::accepted)
            stands_[at] = true;
    }

    /// The floor, and then those that should fall with it.
    std::vector<Label> expected_to_go_with(int target) {
        stands_[target] = false;
        std::vector<bool> held(cells);
        for (std::vector<int> open = {0, cells - 1}; !open.empty();) {
            const int at = open.back();
            open.pop_back();
            if (at < 0 || at >= cells || !stands_[at] || held[at]) continue;
            held[at] = true;
            open.insert(open.end(),
                        {at - side, at + side, at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1});
        }
        std::vector<Label> gone = {id_at<Label>(target)};
        for (int at = 0; at < cells; ++at) {
            if (stands_[at] && !held[at]) gone.push_back(id_at<Label>(at));
        }
        stands_ = held;
        return gone;
    }

    Grid grid{builtin_tiles(), nullptr};

private:
    std::vector<bool> stands_ = std::vector<bool>(cells);
};

/// Holes are shot until the deck is a maze of long routes and loops, while others are mended.
void expect_a_maze_falls_as_it_should(void (Grid::*change_form)()) {
    std::mt19937 random(1);
    const auto any_cell = [&] { return static_cast<int>(random() % Deck::cells); };
    std::size_t largest_fall = 0;
    for (int game = 0; game < 8; ++game) {
        Deck deck;
        for (int at = 0; at < Deck::cells; ++at) deck.place(at);
        ASSERT_FALSE(deck.grid.uses_forest());
        for (int step = 0; step < 1000; ++step) {
            if (change_form != nullptr && step == 50 * game) (deck.grid.*change_form)();
            deck.place(any_cell());
            const int target = any_cell();
            if (deck.grid.remove(id_at<Label>(target)) != Verdict::accepted) continue;
            std::vector<Label> gone;
            for (const Tile& tile : deck.grid.removed()) gone.push_back(tile.label);
            ASSERT_EQ(gone, deck.expected_to_go_with(target)) << "game " << game << ", step " << step;
            largest_fall = std::max(largest_fall, gone.size());
        }
    }
    EXPECT_GT(largest_fall, 100U);
}

TEST(Collapse, AMazeFallsAsItShouldByRoutes) { expect_a_maze_falls_as_it_should(nullptr); }
TEST(Collapse, AMazeFallsAsItShouldWhileTheForestGrows) {
    expect_a_maze_falls_as_it_should(&Grid::start_growing_forest);
}
TEST(Collapse, AMazeFallsAsItShouldInTheForest) { expect_a_maze_falls_as_it_should(&Grid::switch_to_forest); }

}  // namespace
}  // namespace stockade
