// To see an invariant fire, it watches a world whose tiles have other masks than it believes.
#include <random>

#include <gmock/gmock.h>

#include "core/grid/builtin_tiles.hpp"
#include "formats/load_content.hpp"
#include "properties/checker.hpp"
#include "properties/invariants/factories.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;

class TileInvariants : public testing::Test {
protected:
    static constexpr TileTypeIndex wall{0};
    static constexpr TileTypeIndex floor{1};
    static constexpr TileTypeIndex ramp{2};

    static WorldSetup setup_with(const std::vector<TileSpec>& types) {
        return {.content = std::make_shared<const Content>(ContentSpec{.tiles = types})};
    }

    /// Labelled with its step.
    void place(TileTypeIndex type, Cell cell, Rotation rotation = {}) {
        actions.push_back({.verb = Verb::tile,
                           .label = id_at<Label>(actions.size() + 1),
                           .tile_type = type,
                           .rotation = rotation,
                           .cell = cell});
    }
    void remove(std::uint32_t label) { actions.push_back({.verb = Verb::remove, .label = Label{label}}); }

    std::vector<std::string> violations() const {
        Invariants invariants;
        for (const InvariantFactory& factory : {no_overlap, two_point_support, collapse_minimal}) {
            invariants.push_back(
                {factory.name, [&, factory](const WorldSetup&) { return factory.make(setup_with(believed)); }});
        }
        Checker checker(setup_with(played), invariants);
        for (const Action& action : actions) EXPECT_EQ(checker.apply(action), Verdict::accepted);
        checker.audit();
        std::vector<std::string> found;
        for (const Violation& each : checker.violations())
            found.push_back(std::string(each.finding.id()) + " at " + std::to_string(each.step));
        return found;
    }

    /// A bridge of floors, from a wall to the top of a ramp.
    void place_bridge_and_remove_first_pier(std::int32_t length) {
        place(wall, {0, 0, 0});
        place(floor, {0, 1, 0});
        for (std::int32_t z = 1; z < length; ++z) place(floor, {0, 1, z});
        place(ramp, {0, 0, length}, Rotation::by_180);
        remove(1);
    }

    static constexpr std::uint64_t ramp_foot = 0x248000;

    std::vector<TileSpec> believed = builtin_tiles();
    std::vector<TileSpec> played = builtin_tiles();
    std::vector<Action> actions;
};

TEST_F(TileInvariants, NoOverlapSeesASharedFaceAndASharedOctant) {
    played[0].occupancy = played[2].occupancy = 0;
    place(wall, {0, 0, 0});
    place(wall, {0, 0, -1}, Rotation::by_180);
    remove(1);
    place(ramp, {0, 0, 0});
    place(ramp, {0, 0, 0}, Rotation::by_90);
    EXPECT_THAT(violations(), ElementsAre("no-overlap at 2", "no-overlap at 5"));
}

TEST_F(TileInvariants, TwoPointSupportSeesATilePlacedOnNothing) {
    played[1].connectivity = 0xFFFFFF;
    place(wall, {0, 0, 0});
    place(floor, {0, 1, 0});
    place(floor, {0, 2, 0});
    remove(3);
    EXPECT_THAT(violations(), ElementsAre("two-point-support at 3"));
}

TEST_F(TileInvariants, TwoPointSupportSeesASmallGroupAtOnce) {
    believed[2].connectivity = ramp_foot;
    place_bridge_and_remove_first_pier(2);
    place(wall, {0, 0, 0});  // by the audit it is supported again
    EXPECT_THAT(violations(), ElementsAre("two-point-support at 5"));
}

TEST_F(TileInvariants, TwoPointSupportTracesALargeGroupToItsStep) {
    believed[2].connectivity = ramp_foot;
    place_bridge_and_remove_first_pier(100);
    place(wall, {9, 0, 0});
    EXPECT_THAT(violations(), ElementsAre("two-point-support at 103"));
}

TEST_F(TileInvariants, CollapseMinimalSeesABridgeFallFromItsOtherPier) {
    played[2].connectivity = ramp_foot;
    place_bridge_and_remove_first_pier(3);
    EXPECT_THAT(violations(), ElementsAre("collapse-minimal at 6"));
}

TEST_F(TileInvariants, NoneFiresOnAUsersTilesAndTerrain) {
    const LoadedContent content =
        load_content({.judged = {test::source_path("corpora/tiles/ObjectTypeConfigurations.luau"),
                                 test::source_path("corpora/tiles/island.png")}});
    WorldSetup setup = setup_with(content.spec.tiles);
    setup.terrain = std::make_shared<const Heightmap>(content.terrain);
    Checker checker(setup);
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::int32_t>(random() % limit); };
    std::size_t fallen = 0;
    for (int step = 0; step < 50'000; ++step) {
        const auto label = id_at<Label>(below(200));
        checker.apply({.verb = Verb::tile,
                       .label = label,
                       .tile_type = id_at<TileTypeIndex>(below(5)),
                       .rotation = id_at<Rotation>(below(4)),
                       .cell = {below(4) + 5, below(7) - 1, below(3)}});
        if (below(4) != 0 || checker.apply({.verb = Verb::remove, .label = label}) != Verdict::accepted) continue;
        fallen += checker.world().grid().removed().size() - 1;
    }
    checker.audit();
    EXPECT_GT(fallen, 100U);
    for (const Violation& violation : checker.violations()) ADD_FAILURE() << violation.finding.message;
}

}  // namespace
}  // namespace stockade
