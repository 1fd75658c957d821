#include "replay/admin_log/line_formats.hpp"

#include <gmock/gmock.h>

#include "replay/admin_log/look_alikes.hpp"
#include "testing/files.hpp"

namespace stockade::admin_log {
namespace {

LineFormats formats_from(std::string text) {
    LineFormats formats;
    formats.read({"my.patterns", std::move(text)});
    return formats;
}

TEST(ModLines, AreReadWithTheirOwnOrderOfCoordinates) {
    const std::pair<std::string_view, Statement> cases[] = {
        {"[BBP] 'Ann' (7) DISMANTLED [T1] Small Wall using Hatchet LOCATION:<1.500000, 3.000000, 2.000000>",
         {Deed::dismantled, "", "[T1] Small Wall", "Hatchet"}},
        {R"(Player "Ann" (id=A= pos=<1.5, 2, 3>)[BBP] 'Ann' (7) DESTROYED Door using Saw LOCATION: <1.5, 3, 2>)",
         {Deed::destroyed, "", "Door", "Saw"}},
        {"Ann [steam64: 7;] <1.5, 2, 3> built Wall Base (Hammer)", {Deed::built, "", "Wall Base", "Hammer"}},
        {"Ann [steam64: 7;] <1.5, 2, 3> deployed Wall Kit", {Deed::placed, "", "Wall Kit"}},
    };
    for (const auto& [text, statement] : cases) {
        const std::optional<BuildingLine> line = LineFormats::match_known(text);
        ASSERT_TRUE(line) << text;
        EXPECT_EQ(line->statement, statement) << text;
        EXPECT_EQ(line->player_name, "Ann");
        EXPECT_EQ(line->player_id, "7");
        EXPECT_EQ(line->position, (Point{.east = 1.5F, .north = 2, .height = 3}));
        EXPECT_FALSE(LineFormats::is_given(line->format));
    }
}

TEST(ModLines, ANameCannotPassForAnotherPlayers) {
    const BuildingLine line =
        LineFormats::match_known("Bob [steam64: 1;] <0, 0, 0> built x [steam64: 2;] <5, 6, 7> built Wall (Hammer)")
            .value();
    EXPECT_EQ(line.player_id, "2");
    EXPECT_EQ(line.statement.target, "Wall");
}

TEST(LinePatterns, DescribeOneMoreFormat) {
    const LineFormats formats = formats_from(
        "\xEF\xBB\xBF# Ours\r\n\r\n"
        "\t12:00:00 | {Player} {built:put up} {part} of {structure} at {north}/{east}, code {*}  \r\n"
        "{player}: {deed} {structure}");
    const BuildingLine built = formats.match_given("Ann Lee put up base of Fence at 2/-1.5, code 1234").value();
    EXPECT_EQ(built.statement, (Statement{Deed::built, "base", "Fence"}));
    EXPECT_EQ(built.player_name, "Ann Lee");
    EXPECT_EQ(built.position, (Point{.east = -1.5F, .north = 2}));
    EXPECT_FALSE(built.has_height);
    EXPECT_TRUE(LineFormats::is_given(built.format));

    EXPECT_EQ(formats.match_given("Ann: FOLDED Hut").value().statement, (Statement{Deed::folded, "", "Hut"}));
    for (const char* other : {"Ann: painted Hut", "Ann put up base of Fence at x/y, code 1", "Chat(Ann): folded Hut"})
        EXPECT_FALSE(formats.match_given(other)) << other;
}

TEST(LinePatterns, AreRefusedWithThePlaceAndTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"# nothing\n", "my.patterns: error: it holds no pattern"},
        {"\n{player} {deed} {structure", "my.patterns:2: error: a { has no }"},
        {"{name} {deed} {structure}", "there is no field {name}"},
        {"{player} built {structure}", "needs {player}, {structure} and one deed"},
        {"{player} {deed} {built:made} {structure}", "and one deed"},
        {"{player} {painted:painted} {structure}", "is no deed"},
        {"{player} {built:a} {folded:b} {structure}", "is a second deed"},
        {"{player}{deed} {structure}", "nothing shows where {deed} starts"},
        {"{player} {deed} {structure} {player}", "{player} is there twice"},
        {"{player} {deed} {structure} {east}", "needs both {east} and {north}"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(test::error_of([&] { formats_from(text); }), testing::HasSubstr(message));
}

TEST(LinePatterns, ManyWildcardsDoNotMakeTheSearchExplode) {
    std::string pattern = "{player} {deed} {structure}";
    for (int field = 0; field < 15; ++field) pattern += " {*}";
    EXPECT_FALSE(formats_from(pattern + "!").match_given("Ann! built" + std::string(200, ' ') + "x"));
}

TEST(LookAlikes, AreToldFromChatNamesAndTheGamesOtherLines) {
    const std::string ann = R"(Player "Ann" (id=A= pos=<1, 2, 3>))";
    for (const std::string& text :
         {ann + "Upgraded Wall to tier 2", std::string("[Raid] Ann DESTROYED a door"),
          std::string("Аня построила стену"), std::string("Ann Packed Tent"),
          std::string("Ann took a Saw and destroyed Wall"), std::string("Ann used Saw: DESTROYED Wall"),
          std::string(R"(Player "Ann" (id=A=)Built base on Fence with Shovel)")})
        EXPECT_TRUE(looks_like_building(text)) << text;
    for (const std::string& text :
         {ann + "[HP: 9] hit by Player \"built\"", ann + " re-packed Tent with Hands", ann + " is unconscious",
          std::string(R"(Chat("Ann"(id=A=)): I built it)"), std::string(R"(Player "I built it" is connected (id=A=))"),
          std::string("Player 'built' (id=A=) committed suicide."), std::string("ItemBuilt => 8"),
          std::string("[Trader] Ann bought 2x Reinforced Helmet"), ann + " picked up Folded Map",
          std::string("Ann was seen with Packed Lunch"), std::string()})
        EXPECT_FALSE(looks_like_building(text)) << text;
}

}  // namespace
}  // namespace stockade::admin_log
