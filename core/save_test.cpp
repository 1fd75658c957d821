#include "core/save.hpp"

#include <gtest/gtest.h>

#include "core/world.hpp"

namespace stockade {
namespace {

TEST(Save, HoldsOnlyTheZonesThatAreDamaged) {
    const StructureSpec tower{.name = "Tower",
                              .kit = "TowerKit",
                              .parts = {{.name = "base", .id = 1}},
                              .zones = {{"yard", 10 * hit_point}, {"moat", 10 * hit_point}}};
    const auto content = std::make_shared<const Content>(ContentSpec{.structures = {tower}});
    World world({content});
    ASSERT_EQ(world.apply({.verb = Verb::place}), Verdict::accepted);
    Structure structure = *world.structures().find(Label{});
    structure.set_health(ZoneIndex{1}, 3 * hit_point);

    const std::vector<SavedZone> zones = saved_form(structure).zones;
    ASSERT_EQ(zones.size(), 1U);
    EXPECT_EQ(zones[0].zone, ZoneIndex{1});
    EXPECT_EQ(zones[0].health, 3 * hit_point);
}

}  // namespace
}  // namespace stockade
