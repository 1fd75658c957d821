#include "core/construction/worksite.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(Refund, IsFourFifthsAndAFifthLessForEachLevel) {
    struct Row {
        std::int64_t quantity;
        int level;
        std::int64_t standard;
        std::int64_t dayz;
    };
    for (const Row& row : {Row{10, 0, 8, 8},
                           {10, 1, 6, 6},
                           {10, 2, 4, 4},
                           {10, 3, 2, 1},
                           {11, 3, 2, 2},
                           {5, 3, 1, 1},
                           {10, 4, 1, 1},
                           {1, 0, 1, 1},
                           {-1, 0, 1, 1}}) {
        EXPECT_EQ(refund(row.quantity, row.level, RuleSet::standard), row.standard)
            << row.quantity << " at " << row.level;
        EXPECT_EQ(refund(row.quantity, row.level, RuleSet::dayz_1_29), row.dayz) << row.quantity << " at " << row.level;
    }
}

TEST(PartSet, FindsTheNextPartAcrossItsTwoWords) {
    const PartSet parts = PartSet::of(PartIndex{3}) | PartSet::of(PartIndex{64}) | PartSet::of(PartIndex{126});
    for (const auto& [from, next] : {std::pair{0, 3}, {3, 3}, {4, 64}, {63, 64}, {64, 64}, {65, 126}, {127, 3}}) {
        EXPECT_EQ(index_of(parts.first_from(from)), next) << from;
    }
    EXPECT_EQ(parts.first_from(64), (parts | PartSet::of(PartIndex{0})).first_from(64));
    EXPECT_EQ(PartSet{}.first_from(5), PartIndex::none);
}

TEST(Events, OnlyThreeKindsRemoveAPart) {
    for (const EventKind kind : {EventKind::part_dismantled, EventKind::part_destroyed, EventKind::part_fell})
        EXPECT_TRUE(removes_part(kind));
    for (const EventKind kind : {EventKind::part_built, EventKind::gate_spared}) EXPECT_FALSE(removes_part(kind));
}

}  // namespace
}  // namespace stockade
