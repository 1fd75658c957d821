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

TEST(PartSet, IteratesInOrderAcrossItsTwoWords) {
    PartSet parts = PartSet::of(PartIndex{126}) | PartSet::of(PartIndex{64}) | PartSet::of(PartIndex{63});
    for (const std::size_t position : {63U, 64U, 126U}) {
        EXPECT_EQ(index_of(parts.first()), position);
        parts.erase(parts.first());
    }
    EXPECT_EQ(parts.first(), PartIndex::none);
}

TEST(Events, OnlyThreeKindsRemoveAPart) {
    for (const EventKind kind : {EventKind::part_dismantled, EventKind::part_destroyed, EventKind::part_fell})
        EXPECT_TRUE(removes_part(kind));
    for (const EventKind kind : {EventKind::part_built, EventKind::gate_spared}) EXPECT_FALSE(removes_part(kind));
}

}  // namespace
}  // namespace stockade
