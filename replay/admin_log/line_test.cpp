#include "replay/admin_log/line.hpp"

#include <string>

#include <gtest/gtest.h>

namespace stockade::admin_log {
namespace {

constexpr std::string_view ann_prefix = R"(Player "Ann" (id=A1= pos=<4100.2, 9200, -0.5>))";

TEST(AdminLogLine, ReadsEveryShape) {
    const std::pair<std::string_view, Statement> cases[] = {
        {" placed Fence Kit", {Deed::placed, "", "Fence Kit"}},
        {" placed Fence Kit<FenceKit>", {Deed::placed, "FenceKit", "Fence Kit"}},
        {" placed Fence Kit<Fen", {Deed::placed, "", "Fence Kit"}},
        {"Built wall_base_down on Fence with Hammer", {Deed::built, "wall_base_down", "Fence", "Hammer"}},
        {"Built base on  with Field Shovel", {Deed::built, "base", "", "Field Shovel"}},
        {"Built stick on Shelter Site with", {Deed::built, "stick", "Shelter Site", ""}},
        {"Built wall_ba", {.deed = Deed::built, .cut_short = true}},
        {"Dismantled Lower Frame from Gate with Hatchet", {Deed::dismantled, "Lower Frame", "Gate", "Hatchet"}},
        {" built Fence with Shovel", {Deed::built, "", "Fence", "Shovel"}},
        {" dismantled Fence with Hammer", {Deed::dismantled, "", "Fence", "Hammer"}},
        {" folded Fence", {Deed::folded, "", "Fence"}},
        {" repaired Gate with Hammer", {Deed::repaired, "", "Gate", "Hammer"}},
        {" destroyed Fence with Chainsaw", {Deed::destroyed, "", "Fence", "Chainsaw"}},
        {"Player SurvivorBase<1a2b3c40> Mounted BarbedWire on Fence", {Deed::mounted, "BarbedWire", "Fence"}},
        {"Player SurvivorM_Boris:23 Unmounted BarbedWire from Fence", {Deed::unmounted, "BarbedWire", "Fence"}},
        {" destroyed combination lock with Hacksaw", {Deed::cut_lock, "", "", "Hacksaw"}},
        {" destroyed CodeLock on Gate at <1, 2, 3>", {Deed::cut_lock, "", "Gate"}},
        {" packed Improvised Shelter with Hands ", {Deed::packed, "", "Improvised Shelter", "Hands"}},
        {" built ShelterStick with Hands ", {Deed::built, "", "ShelterStick", "Hands"}},
    };
    for (const auto& [rest, statement] : cases) {
        const std::string text = std::string(ann_prefix) += rest;
        const std::optional<BuildingLine> line = parse_building_line(text);
        ASSERT_TRUE(line) << text;
        EXPECT_EQ(line->statement, statement) << text;
        EXPECT_EQ(line->player_name, "Ann");
        EXPECT_EQ(line->player_id, "A1=");
        EXPECT_EQ(line->position, (Point{4100.2F, 9200, -0.5F}));
    }
}

TEST(AdminLogLine, AFlagLineGivesThePolesPositionWithHeightInTheMiddle) {
    const std::string text = std::string(ann_prefix) + " has lowered Flag_Wolf on TerritoryFlag at <1.25, 2, 3.5>";
    const BuildingLine line = parse_building_line(text).value();
    EXPECT_EQ(line.statement, (Statement{Deed::lowered, "Flag_Wolf", "TerritoryFlag"}));
    EXPECT_EQ(line.position, (Point{.east = 1.25F, .north = 3.5F, .height = 2}));
}

TEST(AdminLogLine, AnOldShelterLineHasNoPlayer) {
    const BuildingLine line = parse_building_line(" built ShelterFabric with Hands ").value();
    EXPECT_EQ(line.statement.target, "ShelterFabric");
    EXPECT_FALSE(line.position);
}

TEST(AdminLogLine, KeepsAsMuchOfAPositionAsIsReal) {
    const auto line_at = [](const std::string& position) {
        const std::string text = R"(Player "Ann" (id=A1= pos=<)" + position + ">) folded Fence";
        const BuildingLine line = parse_building_line(text).value();
        return std::pair(line.position, line.position && line.has_height);
    };
    EXPECT_EQ(line_at("1, 2, -340282346638528859811704183484516925440.0"),
              std::pair(std::optional(Point{1, 2}), false));
    for (const char* position : {"nan, 2, 3", "1e30, 2, 3", "1, -1e99, 3"}) EXPECT_FALSE(line_at(position).first);
}

TEST(AdminLogLine, NamesMayHoldAnything) {
    for (const std::string name : {R"(A "B" | C)", "[x] (DEAD) >)", " placed Fence Kit", "",
                                   R"(x" (id=1 pos=<1, 2, 3>)Built base on Fence with )"}) {
        for (const char* state : {"", " (DEAD)"}) {
            const std::string text = "Player \"" + name + '"' + state + " (id=real pos=<7, 8, 9>) folded Fence";
            const BuildingLine line = parse_building_line(text).value();
            EXPECT_EQ(line.player_name, name);
            EXPECT_EQ(line.player_id, "real");
            EXPECT_EQ(line.statement.deed, Deed::folded);
        }
    }
}

TEST(AdminLogLine, OtherLinesAreNotBuildingLines) {
    const std::string ann(ann_prefix);
    const std::string long_prefix = R"(Player "Bob" (id=)" + std::string(44, 'b') + " pos=<1, 2, 3>)";
    for (const std::string& text : {
             ann,
             ann + "[HP: 9] hit by " + ann + " into Head(0)",
             ann + " entered code 1234",
             R"(Chat("Ann"(id=A1=)): )" + ann + " folded Fence",
             long_prefix + " says: " + ann + " folded Fence",
             std::string(R"(Player "x" (id=1 pos=<1, 2, 3>) folded Fence" (id=real pos=<7, 8, 9>) is unconscious)"),
             std::string(R"(Player "Ann" (id=A1= pos=<1, 2>) folded Fence)"),
         }) {
        EXPECT_FALSE(parse_building_line(text)) << text;
    }
}

TEST(AdminLogClock, AddsADayOnlyWhenItFallsByOverTwelveHours) {
    Clock clock;
    clock.set(parse_header("AdminLog started on 2024-02-28 at 23:00:00").value());
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"23:59:59 | ", "2024-02-28 23:59:59"}, {" 0:00:01.250 | ", "2024-02-29 00:00:01"},
        {"14:00:00 | ", "2024-02-29 14:00:00"}, {"02:00:00 | ", "2024-02-29 02:00:00"},
        {"14:00:01 | ", "2024-02-29 14:00:01"}, {"02:00:00 | ", "2024-03-01 02:00:00"},
    };
    for (auto [line, time] : cases) {
        clock.advance_to(take_time_of_day(line).value());
        EXPECT_EQ(format_time(clock.now()), time);
    }
    EXPECT_FALSE(parse_header("AdminLog started on 2023-02-29 at 23:00:00"));
    EXPECT_EQ(format_time(day + hour), "day 2 01:00:00");
    EXPECT_EQ(format_time(INT64_MIN), "day 1 00:00:00");
    EXPECT_EQ(format_time(INT64_MAX), "9999-12-31 23:59:59");
}

}  // namespace
}  // namespace stockade::admin_log
