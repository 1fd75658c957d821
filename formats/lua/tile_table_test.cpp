#include "formats/lua/tile_table.hpp"

#include <gmock/gmock.h>

#include "formats/load_content.hpp"
#include "formats/lua/sandbox.hpp"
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
        {"", "(2 * Vector3.new(1, 2, 3) + 6 / Vector3.one - -Vector3.yAxis).Y + '1'", 12},
        {"", "math.round(2.5) + math.round(0.49999999999999994) - 10 * math.round(-1.5)", 23},
        {"local n = 0 for i = 1, 9 do if i % 2 == 0 then continue end local j = i n += j end", "n", 25},
        {"local n = 0 repeat local done = n > 3 n += 1 if n < 9 then continue end n = 99 until done", "n", 5},
        {"local n = 0 while true do n += 1 if n == 3 then break end end", "n", 3},
        {"local n = 0 for i = 1, 3 do if i == 2 then goto skip end n = n + i ::skip:: end", "n", 4},
        {"local t, i = { 7, 7 }, 0 local function k() i += 1 return i end t[k()] %= 4", "t[1] * 10 + i", 31},
        {"local s = 'a' s ..= 4 / 2", "#s", 2},
        {"local T = { ['a 1 {2.5} true'] = 5 }", R"(T[`a {1} \{{`{5 / 2}`}} {({ true })[1]}`])", 5},
        {"", R"(#"\x41\u{E9}\q\z  \"" + #[[]"]])", 7},
        {"", "if true then false or 3 else 4", 3},
        {"", "(if true then nil else 1) or 8", 8},
        {"local a = 1 local function f() return a end local a = 2", "f() * 10 + a", 12},
        {"local continue, type, luau, _ENV = 1, 2, 3, 4 continue += 1", "continue + type + luau + _ENV", 11},
        {"export type F<T...> = typeof(x) @native local function f<T>(x: T, ...: T): (T, ...T) return x end", "f(2)",
         2},
        {"local x: Array<Array<number>>= { 4 } local y: Set<string>= 1", "x[1] + y", 5},
        {"local C = { n = 2 } function C:twice() return self.n * 2 end", "C:twice()", 4},
        {"local function two() return 1, 2 end", "#{ two(), two() } + select('#', two())", 5},
        {"", "tonumber(('%d%s'):format(1.5, 4 / 2):reverse())", 21},
        {"", "tonumber((('1 0_1'):gsub('[ _]', '')), 2) + #('a.b'):split('.')", 7},
        {"local n = 0 for a, b, c, d in ('x,1,2,3;'):rep(99):gmatch('(%a+),(%d+),(%d+),(%d+)') do n += d end", "n",
         297},
        {"local t = { 3, 1 } table.insert(t, 1, 2) table.sort(t)", "tonumber(table.concat(t)) + table.remove(t)", 126},
        {"local t = table.move({ 5, 6 }, 1, 2, 2, table.create(1, 4))", "table.find(t, 6) + table.pack(unpack(t)).n",
         6},
        {"local HP = { [Enum.Material.Wood] = 3 }", "HP[Enum.Material.Wood] + #Enum.Material.Wood.Name", 7},
        {"local ok, why = pcall(error, 'abc')", "if ok then 0 else #why", 3},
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
        {module_with("", "OCCUPANCY = math.random(3)"), "t.lua:2:.*known only when the game runs"},
        {module_with("", "OCCUPANCY = #tostring({})"), "t.lua:2:.*an address"},
        {module_with("", "OCCUPANCY = game.X == 1 and 1 or 2"), "t.lua:2:.*comes from game"},
        {module_with("", "OCCUPANCY = if not game.X then 1 else 2"), "t.lua:2:.*comes from game"},
        {module_with("local _, b = game:F()", "OCCUPANCY = b or 1"), "t.lua:2:.*comes from game"},
        {module_with("local n = 1 if game.X then n = 2 end", "OCCUPANCY = n"), "t.lua:1:.*A depends on this"},
        {module_with("local n = 1 for _ in game:F() do n = 2 end", "OCCUPANCY = n"), "t.lua:1:.*A depends on this"},
        {module_with("local n = 1 if game.X then if game.Y then n = 2 end end", "OCCUPANCY = n"), "A depends on this"},
        {module_with("local S = { n = 1 } S[game.X] = 2", "OCCUPANCY = S.n"), "t.lua:2:.*comes from game"},
        {module_with("local S = { { n = 1 } } S[game.X].n = 2", "OCCUPANCY = S[1].n"), "t.lua:2:.*comes from game"},
        {"local T: {\n[string]: number } = [[\r\n\r]]\n\nerror('no')", "t.lua:6:.*the table fails: no"},
        {"local function f()\nassert(false, 'no')\nend\nreturn f()", "t.lua:2:.*the table fails: no"},
        {"\ncontinue", "t.lua:2:.*not inside a loop"},
        {"\nbreak", "t.lua:2:.*break outside"},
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

TEST(TileTable, WhatNoTileNeedsMayBeUnknown) {
    for (const char* prelude : {
             "if game:GetService('RunService'):IsStudio() then print('loaded') end",
             "repeat task.wait() until game:IsLoaded()",
             "local folder = script:FindFirstChild('Models') if not folder then error('no models') end",
             "for _, model in workspace:GetChildren() do model.Name = `old {model.Name}` end",
             "local colour = if game.Dark then Color3.new(0, 0, 0) else game.Theme and game.Theme.Colour",
         }) {
        const TileTable table = read_tile_table(module_with(prelude, "OCCUPANCY = 1"), "t.lua");
        EXPECT_EQ(table.tiles.at(0).occupancy, 1U) << prelude;
        EXPECT_THAT(table.warnings, testing::IsEmpty()) << prelude;
    }
}

TEST(TileTable, SaysWhatItCouldNotFollow) {
    const std::string tiles = "local T = { A = { OCCUPANCY = 1, CONNECTIVITY = 3 } }\n";
    std::string branches;
    for (int count = 0; count < 9; ++count) branches += "if game.X then end ";
    const std::vector<std::pair<std::string, const char*>> cases = {
        {"require(game.Util).adjust(T)", "could change tiles"},
        {"task.spawn(function() T.A.HEALTH = 5 end)", "could change tiles"},
        {"local x = T.B.HEALTH", "fails in the game: a field is read from nil"},
        {"table.freeze(T).x = 1", "a frozen table is changed"},
        {branches, "only 256 ways were tried"},
    };
    for (const auto& [line, message] : cases) {
        const Diagnostic warning = read_tile_table(tiles + line + "\nreturn T", "t.lua").warnings.at(0);
        EXPECT_THAT(warning.cause, HasSubstr(message));
        EXPECT_EQ(warning.where.line, 2) << line;
    }
}

TEST(TileTable, LoopsGoInTheOrderOfAssignment) {
    const char* text =
        "local T = {}\nfor name in pairs({ Q = 1, B = 1, Z = 1, A = 1, M = 1 }) do\n"
        "T[name] = { OCCUPANCY = 1, CONNECTIVITY = 3 } end return T";
    const TileTable table = read_tile_table(text, "t.lua");
    EXPECT_THAT(names_of_tiles(table.tiles), ElementsAre("Q", "B", "Z", "A", "M"));
    EXPECT_EQ(table.tiles.back().where.line, 3);
}

TEST(TileTable, MayHaveMoreConstantsThanLuaHasLocals) {
    std::string prelude;
    for (int count = 0; count < 300; ++count) prelude += "local c" + std::to_string(count) + " = 7 ";
    EXPECT_EQ(read_tile_table(module_with(prelude, "OCCUPANCY = c299"), "t.lua").tiles.at(0).occupancy, 7U);
}

TEST(TileTable, NothingOutlastsTheLimits) {
    const auto error_within = [](std::int64_t steps, const std::string& text) {
        return test::error_of([&] { lua::run_tile_table({"t.lua", text, "script"}, {}, steps); });
    };
    for (const char* text : {
             "while true do end",
             "while true do pcall(function() while true do end end) end",
             "local s = 'a' while true do s ..= s end",
             "local s = (''):rep(1e15)",
             "local s = ('a'):rep(200):find('a*a*a*a*a*a*b')",
             "setmetatable({}, { __gc = function() while true do end end }) while true do end",
             "table.move({}, 1, 1e15, 1)",
             "local function f() return f() end f()",
         }) {
        EXPECT_THAT(error_within(200'000, text), testing::ContainsRegex("t.lua:1:.*limit on its steps")) << text;
    }
    EXPECT_THAT(error_within(lua::steps_max, "pcall(string.rep, 'abcdefgh', 4e7)"), HasSubstr("more than 256 MiB"));
}

TEST(TileTable, ReachesNothingOutsideItself) {
    const TemporaryFolder folder;
    const std::string file = (folder / "made").generic_string();
    for (const std::string& call :
         {"io.open('" + file + "', 'w')", "os.execute('touch " + file + "')", std::string("load('return 1')()"),
          std::string("debug.getinfo(1).currentline"), std::string("#string.dump(print)"), std::string("os.time()")}) {
        EXPECT_THAT(tile_table_error(module_with("", "OCCUPANCY = " + call)), HasSubstr("cannot be evaluated"));
    }
    EXPECT_FALSE(exists(folder / "made"));
}

TEST(GridContent, ATableRequiresModulesInItsFolderAndNoOthers) {
    TemporaryFolder game;
    game.write("Outside.luau", "return { FACE = 1 }");
    game.write("src/Masks.luau", "local _ = require(script.Parent.Tiles)\nreturn { FACE = 32 }");
    game.write("src/Broken.luau", "return {\nFACE = = 1 }");
    const auto load = [&](const std::string& target) {
        return load_content(
            {.judged = {game.write("src/Tiles.luau", module_with("", "OCCUPANCY = require(" + target + ").FACE"))}});
    };
    for (const char* target : {"script.Parent.Masks", "script.Parent:WaitForChild('Masks')", "'./Masks'",
                               "game:GetService('ReplicatedStorage').Shared.Masks"}) {
        EXPECT_EQ(load(target).spec.tiles.back().occupancy, 32U) << target;
    }
    for (const char* target : {"script.Parent.Parent.Outside", "'../Outside'", "script.Parent['..'].Outside"}) {
        EXPECT_THAT(test::error_of([&] { load(target); }), HasSubstr("not among the files given")) << target;
    }
    EXPECT_THAT(test::error_of([&] { load("'./Broken'"); }), HasSubstr("Broken.luau:2: expected a value"));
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
              (TileSpec{"Barrier", 0x20, 0x6D8000, {0, -4000, -10'000}, 0, 60'000, {table.string(), 49}}));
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
