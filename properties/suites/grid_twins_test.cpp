// Grid against its two twins: the point-by-point rules, and a search of the whole graph.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/grid/builtin_tiles.hpp"
#include "core/grid/grid.hpp"
#include "properties/reference/plain_grid.hpp"
#include "properties/reference/support_graph.hpp"

namespace stockade {
namespace {

/// Evenly from `least` to `most`, however small the test case.
std::int32_t any_from(std::int32_t least, std::int32_t most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// The built-in types, and some with masks that have no pattern.
std::vector<TileSpec> mixed_tile_types(std::uint32_t seed, int odd_count) {
    std::vector<TileSpec> types = builtin_tiles();
    std::mt19937 random(seed);
    const auto sparse = [&] {
        const std::uint64_t bits = random();
        return bits & random();
    };
    for (int i = 0; i < odd_count; ++i) types.push_back({"Odd" + std::to_string(i), sparse(), sparse()});
    return types;
}

void expect_pair_agrees(const Shape& one, const PlainTile& plain_one, const TileSpec& other, Rotation rotation) {
    const Shape shape = compile_shape(other, rotation);
    for (std::int32_t i = 0; i < 5 * 3 * 3; ++i) {
        const Cell cell{i % 5 - 2, i / 5 % 3 - 1, i / 15 - 1};
        const auto common = [&](const std::vector<Contact>& contacts, std::uint32_t mask) {
            const auto found =
                std::ranges::find(contacts, cell, [](const Contact& each) { return Cell{} + each.step; });
            return found == contacts.end() ? 0 : found->mask & mask;
        };
        const PlainTile plain = plain_tile(other, cell, rotation);
        ASSERT_EQ(common(one.claims, shape.occupancy) != 0, overlap(plain_one, plain)) << other.name << " at " << i;
        ASSERT_EQ(enough_points(common(one.joints, shape.points)), connected(plain_one, plain))
            << other.name << " at " << i;
    }
}

TEST(GridTwins, EveryPairRotationAndOffsetAgreesPointByPoint) {
    const std::vector<TileSpec> types = mixed_tile_types(1, 5);
    for (std::size_t one = 0; one < types.size() * rotation_count; ++one) {
        const TileSpec& type = types[one / rotation_count];
        const auto rotation = id_at<Rotation>(one % rotation_count);
        SCOPED_TRACE(type.name);
        for (std::size_t other = 0; other < types.size() * rotation_count; ++other) {
            expect_pair_agrees(compile_shape(type, rotation), plain_tile(type, {}, rotation),
                               types[other / rotation_count], id_at<Rotation>(other % rotation_count));
        }
    }
}

std::shared_ptr<const Heightmap> any_terrain() {
    if (any_from(0, 1) == 0) return nullptr;
    Heightmap terrain{any_from(12, 21), any_from(12, 21)};
    std::mt19937 random(any_from(0, 1000));
    // At the heights of points, and just to either side.
    for (int i = 0; i < terrain.width * terrain.depth; ++i) {
        terrain.values.push_back(static_cast<std::uint16_t>(0x7000 + random() % 4 * 0x800 + random() % 3 - 1));
    }
    return std::make_shared<const Heightmap>(terrain);
}

RC_GTEST_PROP(GridTwins, AnyActionsOnAnyTerrainAgreeWithThePlainRules, ()) {
    const std::vector<TileSpec> types = mixed_tile_types(any_from(0, 1000), 2);
    const auto terrain = any_terrain();
    Grid grid(types, terrain);
    PlainTiles tiles;
    PlainGrid plain(tiles, types, terrain.get());

    for (int steps = any_from(0, 200); steps > 0; --steps) {
        if (any_from(0, 19) == 0) grid.switch_to_forest();
        const auto label = id_at<Label>(any_from(0, 39));
        if (const int choice = any_from(0, 9); choice == 0) {
            RC_ASSERT(grid.remove(label) == plain.remove(label));
        } else if (choice == 1) {
            RC_ASSERT(grid.hit(label, 50 * hit_point) == plain.hit(label, 50 * hit_point));
            grid.restore(grid.tiles());
        } else {
            const std::size_t type = any_from(0, 4);
            const Cell cell{any_from(-2, 0), any_from(-2, 2), any_from(0, 1)};
            const auto rotation = id_at<Rotation>(any_from(0, 3));
            RC_ASSERT(grid.place(label, id_at<TileTypeIndex>(type), cell, rotation) ==
                      plain.place(label, types[type].name, cell, rotation));
        }
        RC_ASSERT(grid.size() == tiles.size());
        RC_ASSERT(grid.hash() == grid.hash_from_scratch());
    }
    for (const Tile& tile : grid.tiles()) {
        RC_ASSERT(tile.health == tiles.at(tile.label).health);
    }
}

/// Plays on a Grid and on a graph at once.
class CollapseRace {
public:
    /// Half of the tiles that would be grounded are passed over, so that routes are long and break often.
    void try_placing(std::mt19937& random) {
        const auto near = [&](std::int32_t at) { return at + static_cast<std::int32_t>(random() % 3) - 1; };
        const Cell beside = standing_.empty() ? Cell{} : any_standing(random).cell;
        const Cell cell{near(beside.x) % 3, std::max(near(beside.y), 0), near(beside.z) % 3};
        const std::size_t type = random() % types_.size();
        const auto rotation = id_at<Rotation>(random() % rotation_count);
        if (cell.y == 0 && random() % 2 == 0) return;
        if (grid_.place(id_at<Label>(placed_), id_at<TileTypeIndex>(type), cell, rotation) != Verdict::accepted) return;

        const PlainTile tile = plain_tile(types_[type], cell, rotation);
        standing_.push_back(placed_++);
        recomputed_.add(tile, cell.y == 0);
    }

    void switch_to_forest() { grid_.switch_to_forest(); }

    /// False once nothing stands.
    bool remove_one(std::mt19937& random) {
        if (standing_.empty()) return false;
        const std::size_t target = index_of(any_standing(random).label);
        grid_.remove(id_at<Label>(target));
        std::vector<std::size_t> gone;
        for (const Tile& tile : grid_.removed()) gone.push_back(index_of(tile.label));
        RC_ASSERT(gone == recomputed_.remove_and_recompute(target));
        std::erase_if(standing_, [&](std::size_t tile) { return !recomputed_.stands(tile); });
        return true;
    }

private:
    Tile any_standing(std::mt19937& random) const {
        return *grid_.find(id_at<Label>(standing_[random() % standing_.size()]));
    }

    std::vector<TileSpec> types_ = builtin_tiles();
    Grid grid_{types_, nullptr};
    SupportGraph recomputed_;
    std::size_t placed_ = 0;
    std::vector<std::size_t> standing_;
};

RC_GTEST_PROP(GridTwins, CollapseAgreesWithASearchFromScratch, (std::uint32_t seed)) {
    std::mt19937 random(seed);
    CollapseRace race;
    for (int tries = any_from(0, 1000); tries > 0; --tries) {
        race.try_placing(random);
        if (random() % 500 == 0) race.switch_to_forest();
        if (random() % 8 == 0) race.remove_one(random);
    }
    while (race.remove_one(random)) {
    }
}

}  // namespace
}  // namespace stockade
