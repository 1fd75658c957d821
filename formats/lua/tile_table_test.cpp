#include "formats/lua/tile_table.hpp"

#include <gmock/gmock.h>

#include "formats/load_content.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A module whose second line defines the tile type A.
std::string module_with(const std::string& prelude, const std::string& fields) {
    return prelude + "\nreturn { A = { CONNECTIVITY = 3, " + fields + " } }";
}

std::string tile_table_error(const std::string& text) {
    return test::error_of([&] { read_tile_table(text, "t.lua"); });
}

std::vector<std::string> names_of_tiles(const std::vector<TileSpec>& tiles) {
    std::vector<std::string> names;
    names.reserve(tiles.size());
    for (const TileSpec& tile : tiles) names.push_back(tile.name);
    return names;
}

TEST(TileTable, EvaluatesExpressionsAsLuauDoes) {
    struct Case {
        const char* prelude;
        const char* expression;
        std::uint64_t value;
    };
    const std::vector<Case> cases = {
        {"", "0b10_0000", 32},
        {"", "0XFF_80", 0xFF80},
        {"", "1_0e1", 100},
        {"", "2 + 3 * 4 - 7 // 2", 11},
        {"", "2 ^ 3 ^ 2", 512},
        {"", "-2 ^ 2 + 10", 6},
        {"", "-1 % 5", 4},
        {"", "1 << 5 | 3 & 1", 33},
        {"", "bit32.bor(1, 4, bit32.lshift(1, 13))", 0x2005},
        {"", "bit32.bnot(0xFF)", 0xFFFF'FF00},
        {"", "bit32.lshift(1, 32)", 0},
        {"", "bit32.rrotate(1, 1)", 0x8000'0000},
        {"", "bit32.extract(0xABC, 4, 4)", 0xB},
        {"", "bit32.replace(0xABC, 1, 4, 4)", 0xA1C},
        {"", "tonumber('100000', 2)", 32},
        {"", "nil or false or 7", 7},
        {"", "if 1 > 2 then 1 elseif 'a' == 'a' then 2 else 3", 2},
        {"", "(5 :: any) :: number", 5},
        {"", "--[[ 1 ]] 2 --[=[ ]] ]=]", 2},
        {"", "CELL_DIMENSIONS.Y", 16},
        {"local CELL_DIMENSIONS = Vector3.new(4, 3, 4)", "CELL_DIMENSIONS.Y", 3},
        {"local Grid = require(game.Grid)", "(Grid.CELL_DIMENSIONS / 2).Z", 10},
        {"local a: number, b <const> = 1, 2; a, b = b, a", "a * 10 + b", 21},
        {"local a = 1 a += 2 a *= 3", "a", 9},
        {"local bor = bit32.bor local Face = { Top = 2, 8 }", "bor(Face.Top, Face[1])", 10},
        {"type T<K> = { [K]: (number) -> string? } | nil", "1", 1},
        {"local function f(x) for i = 1, 2 do x = if x then 1 else 2 end end", "1", 1},
        {"local base = setmetatable({}, { __index = { X = 6 } })", "base.X", 6},
        {"local unused = os.execute('false')", "1", 1},
    };
    for (const Case& each : cases) {
        const std::string text = module_with(each.prelude, std::string("OCCUPANCY = ") + each.expression);
        EXPECT_EQ(read_tile_table(text, "t.lua").tiles.at(0).occupancy, each.value) << text;
    }
}

TEST(TileTable, FindsTheTilesInEveryUsualLayout) {
    for (const char* text : {
             "ObjectTypeConfigurations.A = { OCCUPANCY = 1, CONNECTIVITY = 3 }",
             "local T = {} T['A'] = { ['OCCUPANCY'] = 1; CONNECTIVITY = 3; } return T",
             "local T = { A = {} } T.A.OCCUPANCY = 1 T.A.CONNECTIVITY = 3",
             "return table.freeze({ Version = 2, Types = { A = { OCCUPANCY = 1, CONNECTIVITY = 3 } } })",
             "local T = { A = { OCCUPANCY = 1, CONNECTIVITY = 3, MODEL = game.Models.A } } T.self = T return T",
         }) {
        EXPECT_THAT(names_of_tiles(read_tile_table(text, "t.lua").tiles), ElementsAre("A")) << text;
    }
}

TEST(TileTable, WhatCannotBeEvaluatedIsAnErrorAtItsLine) {
    const std::vector<std::pair<std::string, const char*>> cases = {
        {module_with("local M = require(script.M)", "OCCUPANCY = M.X"), "t.lua:2:.*comes from require.*line 1"},
        {module_with("", "OCCUPANCY = MISSING"), "t.lua:2:.*\"MISSING\" is not defined"},
        {module_with("", "OCCUPANCY = os.execute('true')"), "t.lua:2:.*cannot be evaluated"},
        {module_with("local function f() return 1 end", "OCCUPANCY = f()"), "t.lua:2:.*never run"},
        {module_with("while true do end", "OCCUPANCY = 1"), "t.lua:1:.*\"while\" cannot be evaluated"},
        {module_with("", "OCCUPANCY = 1.5"), "A: OCCUPANCY is 1.5"},
        {module_with("", "OCCUPANCY = -1"), "A: OCCUPANCY is -1"},
        {module_with("", "OCCUPANCY = '1'"), "A: OCCUPANCY is a string"},
        {module_with("", "OCCUPANCY = 0b12"), "t.lua:2:.*is not a number"},
        {module_with("", "OCUPANCY = 1"), "write OCCUPANCY for OCUPANCY"},
        {module_with("", "OCCUPANCY = 1, HEALTH = 0"), "A: HEALTH is 0"},
        {module_with("", "OCCUPANCY = 1, HEALTH = 0 / 0"), "A: HEALTH is -?nan"},
        {module_with("", "OCCUPANCY = 1 HEALTH = 1"), "t.lua:2:.*expected \",\" or"},
        {module_with("--[[", "OCCUPANCY = 1"), "t.lua:1:.*never ends"},
        {"return " + std::string(100'000, '{'), "nested more than 64 deep"},
        {"T.A = { OCCUPANCY = 1, CONNECTIVITY = 3 }\nT.a = T.A", "t.lua:2:.*a second tile type"},
        {"", "defines no tile types"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(tile_table_error(text), testing::ContainsRegex(message));
}

TEST(TileTable, AMisspeltOptionalKeyIsAWarning) {
    const TileTable table = read_tile_table(module_with("", "OCCUPANCY = 1, Health = 5"), "t.lua");
    ASSERT_EQ(table.warnings.size(), 1U);
    EXPECT_THAT(table.warnings[0].fix, HasSubstr("HEALTH"));
    EXPECT_EQ(table.tiles[0].health, 100 * hit_point);
}

TEST(TileTable, WhatIsWrittenReadsBack) {
    const TileSpec tile{
        "a \"b\"\\\n\xC3\xA9"
        "1",
        1ULL << 40,
        0xFF8000,
        {-1, 2500, -10'000},
        -90,
        1,
        {"t.lua", 2}};
    EXPECT_THAT(read_tile_table(write_tile_table({tile}), "t.lua").tiles, ElementsAre(tile));
}

TEST(GridContent, ATableReplacesAndAddsToTheBuiltInTypes) {
    const auto table = test::source_path("corpora/tiles/ObjectTypeConfigurations.luau");
    const LoadedContent content = load_content({.judged = {table, test::source_path("corpora/tiles/island.png")}});
    EXPECT_THAT(names_of_tiles(content.spec.tiles), ElementsAre("Wall", "Floor", "Ramp", "Roof", "Barrier"));
    EXPECT_EQ(content.judged_tiles, names_of_tiles(content.spec.tiles));
    EXPECT_EQ(content.spec.tiles.back(),
              (TileSpec{"Barrier", 0x20, 0x6D8000, {0, -4000, -10'000}, 0, 60'000, {table, 49}}));
    EXPECT_EQ(content.terrain.width, 80);
    EXPECT_EQ(content.default_rules, RuleSet::standard);
    EXPECT_THAT(content.judged_structures, testing::IsEmpty());
}

TEST(GridContent, AFolderGivesItsTileTablesAndNoOtherScriptOrImage) {
    test::TemporaryFolder game;
    game.write("src/Tiles.LUA", "\xEF\xBB\xBF" + module_with("\r", "OCCUPANCY = 1"));
    game.write("src/Main.server.lua", "while true do local OCCUPANCY = Tiles.A.OCCUPANCY end");
    game.write("icon.png", "not read");
    const LoadedContent content = load_content({.judged = {game.path()}});
    EXPECT_THAT(content.judged_tiles, ElementsAre("A"));
    EXPECT_THAT(content.terrain.values, testing::IsEmpty());
}

TEST(GridContent, TerrainAloneIsJudgedWithEveryTileType) {
    const LoadedContent content = load_content({.judged = {test::source_path("corpora/tiles/island.png")}});
    EXPECT_THAT(content.judged_tiles, ElementsAre("Wall", "Floor", "Ramp"));
}

}  // namespace
}  // namespace stockade
