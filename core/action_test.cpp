#include "core/action.hpp"

#include <gtest/gtest.h>

#include "core/content.hpp"

namespace stockade {
namespace {

Content shed_of(std::vector<PartSpec> parts) {
    return Content({.structures = {{.name = "Shed", .kit = "ShedKit", .parts = std::move(parts)}}});
}

TEST(Translate, KeepsThePartsNameWhereverOtherContentHasIt) {
    const PartSpec floor{.name = "floor", .id = 1};
    const PartSpec roof{.name = "roof", .id = 2};
    const Content from = shed_of({floor, roof});
    const Content reordered = shed_of({roof, floor});
    const Action build{.verb = Verb::build, .part = from.names().parts.find("roof").value()};

    EXPECT_EQ(reordered.names().parts[translate(build, from, reordered).part], "roof");
    EXPECT_EQ(translate(build, from, shed_of({floor})).part, PartName::unknown);
}

}  // namespace
}  // namespace stockade
