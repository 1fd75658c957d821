// What play on generated content does not show: models, colliding names, and the tables that only save time.
#include <gtest/gtest.h>

#include "core/content.hpp"

namespace stockade {
namespace {

bool encloses(std::vector<ModelPoint> outer, std::vector<ModelPoint> inner) {
    const Content content(
        {.structures = {
             {.name = "Hut",
              .parts = {{.name = "outer", .collision_points = {"a", "b"}, .collision_corners = std::move(outer)},
                        {.name = "inner", .collision_points = {"c", "d"}, .collision_corners = std::move(inner)}}}}});
    return content.types()[0].parts[0].encloses.contains(PartIndex{1});
}

TEST(CollisionBoxes, OneEnclosesAnotherWhoseCentreIsInItOrOnIt) {
    const std::vector<ModelPoint> box = {{100, 200, 100}, {200, 100, 200}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const std::int32_t centre : {99, 100, 200, 201}) {
            std::vector<ModelPoint> other = {{150, 150, 150}, {150, 150, 150}};
            other[0][axis] = centre - 500;
            other[1][axis] = centre + 500;
            EXPECT_EQ(encloses(box, other), centre == 100 || centre == 200) << centre << " on axis " << axis;
        }
    }
    EXPECT_FALSE(encloses(box, {}));
    EXPECT_FALSE(encloses({}, box));
}

TEST(ReadyParts, AreUnbuiltWithAllThatTheyRequireAndNothingThatTheyConflictWith) {
    const Content content({.structures = {{.name = "Hut",
                                           .parts = {{.name = "post"},
                                                     {.name = "beam", .required = {"post"}},
                                                     {.name = "tarp", .conflicted = {"post"}},
                                                     {.name = "lost", .required = {"nothing"}},
                                                     {.name = "roof", .required = {"post", "beam"}}}}}});
    const StructureType& hut = content.types()[0];
    const PartSet post = PartSet::of(PartIndex{0});
    using Names = std::vector<std::string>;
    EXPECT_EQ(hut.names_of(hut.ready_parts({})), (Names{"post", "tarp"}));
    EXPECT_EQ(hut.names_of(hut.ready_parts(post)), Names{"beam"});
    EXPECT_EQ(hut.names_of(hut.ready_parts(post | PartSet::of(PartIndex{1}))), Names{"roof"});
}

TEST(ReadyParts, FollowAChainThroughAll128Positions) {
    StructureSpec tower{.name = "Tower", .parts = {{.name = "0"}}};
    for (int floor = 1; floor < 128; ++floor)
        tower.parts.push_back({.name = std::to_string(floor), .required = {std::to_string(floor - 1)}});
    const Content content({.structures = {tower}});
    PartSet built;
    for (const PartIndex next : content.types()[0].all_parts) {
        EXPECT_EQ(content.types()[0].ready_parts(built), PartSet::of(next)) << index_of(next);
        built.insert(next);
    }
}

TEST(NameMap, KeepsNamesApartThatShareAPosition) {
    NameMap<SlotName, SlotIndex> map(3);
    for (const std::size_t index : {0, 1, 2}) map.insert(id_at<SlotName>(1023 + 1024 * index), id_at<SlotIndex>(index));
    map.insert(SlotName{1023}, SlotIndex{9});
    for (const std::size_t index : {0, 1, 2}) EXPECT_EQ(index_of(map[id_at<SlotName>(1023 + 1024 * index)]), index);
    EXPECT_EQ(map[SlotName{4095}], SlotIndex::none);
}

}  // namespace
}  // namespace stockade
