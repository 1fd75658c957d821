#include "core/grid/tour_forest.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// TourForest's slow twin: a set of edges.
struct EdgeSet {
    std::set<TileSlot> tree_of(TileSlot tile) const {
        std::set<TileSlot> tree = {tile};
        for (std::size_t size = 0; size != tree.size();) {
            size = tree.size();
            for (const auto& [one, other] : edges) {
                if (tree.contains(one) || tree.contains(other)) tree.insert({one, other});
            }
        }
        return tree;
    }

    std::set<std::pair<TileSlot, TileSlot>> edges;
};

TEST(TourForest, AgreesWithASetOfEdges) {
    constexpr TileSlot tiles = 24;
    const auto is_grounded = [](TileSlot tile) { return tile % 12 == 5; };
    std::mt19937 random(1);
    const auto any_tile = [&] { return static_cast<TileSlot>(random() % tiles); };
    TourForest forest;
    EdgeSet plain;
    for (TileSlot tile = tiles; tile-- > 0;) forest.add(tile, is_grounded(tile));

    for (int step = 0; step < 2000; ++step) {
        const TileSlot tile = any_tile();
        if (random() % 3 == 0) {
            forest.remove(tile);
            forest.add(tile, is_grounded(tile));
            std::erase_if(plain.edges, [&](const auto& edge) { return edge.first == tile || edge.second == tile; });
        } else {
            const TileSlot other = any_tile();
            const bool are_apart = !plain.tree_of(tile).contains(other);
            ASSERT_EQ(forest.join(tile, other), are_apart) << "step " << step;
            if (are_apart) plain.edges.emplace(tile, other);
        }
        const TileSlot asked = any_tile();
        const std::set<TileSlot> tree = plain.tree_of(asked);
        const bool holds_ground = std::ranges::any_of(tree, is_grounded);
        ASSERT_EQ(forest.holds_ground(asked), holds_ground) << "step " << step;
        ASSERT_TRUE(holds_ground || tree.contains(forest.next_to_probe(asked))) << "step " << step;
    }
}

TEST(TourForest, ProbesTakeTurnsAndAFavouredTileGoesFirst) {
    TourForest forest;
    for (TileSlot tile = 0; tile < 5; ++tile) forest.add(tile, false);
    for (TileSlot tile = 1; tile < 4; ++tile) forest.join(tile - 1, tile);

    std::set<TileSlot> probed;
    for (int turn = 0; turn < 4; ++turn) probed.insert(forest.next_to_probe(0));
    EXPECT_EQ(probed, (std::set<TileSlot>{0, 1, 2, 3}));

    forest.favour(2, TourForest::Loop::maybe_long);
    forest.favour(4, TourForest::Loop::maybe_long);
    EXPECT_EQ(forest.next_to_probe(0), 2U);
    EXPECT_EQ(forest.next_to_probe(0), 2U);
}

TEST(TourForest, AFavouredTileGoesFirstWhereverItIsInALongTour) {
    for (TileSlot favoured = 0; favoured < 32; ++favoured) {
        TourForest forest;
        for (TileSlot tile = 0; tile < 32; ++tile) forest.add(tile, false);
        for (TileSlot tile = 1; tile < 32; ++tile) forest.join(tile - 1, tile);
        forest.favour(favoured, TourForest::Loop::maybe_long);
        EXPECT_EQ(forest.next_to_probe(31), favoured);
    }
}

TEST(TourForest, NoCountOfProbesWrapsRoundToGround) {
    TourForest forest;
    forest.add(0, false);
    for (int probe = 0; probe < 70'000; ++probe) ASSERT_EQ(forest.next_to_probe(0), 0U);
    EXPECT_FALSE(forest.holds_ground(0));
}

TEST(TourForest, AFavouredTileIsFoundFromItself) {
    TourForest forest;
    for (const TileSlot tile : {0, 1}) forest.add(tile, false);
    forest.join(0, 1);
    forest.favour(0, TourForest::Loop::maybe_long);
    EXPECT_EQ(forest.next_to_probe(0), 0U);
}

TEST(TourForest, AFavouredTileStaysGrounded) {
    TourForest forest;
    forest.add(0, true);
    forest.favour(0, TourForest::Loop::maybe_long);
    EXPECT_TRUE(forest.holds_ground(0));
}

}  // namespace
}  // namespace stockade
