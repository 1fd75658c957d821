// The stand-in for Roblox, held to the self-checking scripts of corpora/roblox, and to what it must and must not
// report.
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "engines/roblox/adapted_engine.hpp"
#include "testing/files.hpp"

namespace stockade::roblox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each finding of a server that starts with this one script, as "id line: text".
std::vector<std::string> told_at_start(const std::string& script, const std::string& workspace = "{}") {
    const TemporaryFolder folder;
    write_file(folder / "default.project.json",
               R"({"name": "Test", "tree": {"$className": "DataModel", "Workspace": )" + workspace +
                   R"(, "ServerScriptService": {"Main": {"$path": "Main.server.luau"}}}})");
    write_file(folder / "Main.server.luau", script);
    write_file(folder / "Hut.rbxmx", read_file(test::source_path("corpora/roblox/Hut.rbxmx")));
    StandIns stand_ins(read_game(folder / "default.project.json", {}));
    std::vector<std::string> told;
    for (const Finding& finding : start_up(stand_ins).findings)
        told.push_back(std::string(finding.id()) + ' ' + std::to_string(finding.where.line) + ": " + finding.text());
    return told;
}

TEST(RobloxStandIn, EachScriptOfTheCorpusRunsToItsEnd) {
    int scripts = 0;
    for (const auto& file : std::filesystem::directory_iterator(test::source_path("corpora/roblox"))) {
        if (file.path().extension() != ".luau") continue;
        ++scripts;
        EXPECT_THAT(told_at_start(read_file(file.path()) + "error('the end')", R"({"Hut": {"$path": "Hut.rbxmx"}})"),
                    ElementsAre(testing::EndsWith(": the end")))
            << file.path();
    }
    EXPECT_GE(scripts, 7);
}

TEST(RobloxStandIn, AnErrorThatRobloxRaisesIsOneAtItsLine) {
    for (const std::string line :
         {"print(Instance.new('Folder').Missing)", "Instance.new('Part').Size = 5", "local _ = Vector3.one + 1",
          "local _ = 'a' .. nil", "for _ in nil do end", "local _ = math.floor(nil)",
          "while true do pcall(function() while true do end end) end",
          "task.delay(2, function() local part; part:Destroy() end)"}) {
        EXPECT_THAT(told_at_start("\n" + line), ElementsAre(testing::StartsWith("no-script-error 2:"))) << line;
    }
    EXPECT_THAT(told_at_start("local a = 1 | 2"), ElementsAre(testing::StartsWith("compile-error 1:")));
}

TEST(RobloxStandIn, WhatItLacksIsNamedAndIsNoError) {
    for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
             {"game:GetService('PathfindingService'):CreatePath()", "PathfindingService.CreatePath"},
             {"pcall(function() return Instance.new('Part'):GetMass() end)", "Part.GetMass"},
             {"SharedTable.new()", "SharedTable.new"},
             {"print(BrickColor.new(11).Name)", "the palette of BrickColor"},
             {"print(workspace.Plots)", "Workspace.Plots"},
             {"workspace:FindFirstChild('Plots'):GetChildren()", "Workspace.Plots"},
             {"workspace:WaitForChild('Plots')", "`setup`"}}) {
        EXPECT_THAT(told_at_start(script),
                    ElementsAre(testing::AllOf(testing::StartsWith("failure-not-judged"), HasSubstr(cause))));
    }
}

TEST(RobloxStandIn, PrintsDoNotCrowdOutAnError) {
    const spdlog::level::level_enum usual = spdlog::get_level();
    spdlog::set_level(spdlog::level::debug);
    const std::vector<std::string> told = told_at_start("for _ = 1, 250 do print() end error('the end')");
    spdlog::set_level(usual);
    EXPECT_THAT(told, ElementsAre(testing::EndsWith(": the end")));
}

TEST(RobloxStandIn, WhatItLacksIsToldAlikeAtAnAlteredRequest) {
    const TemporaryFolder folder;
    write_file(folder / "default.project.json", R"({"name": "Test", "tree": {"$className": "DataModel"}})");
    write_file(folder / "adapter.luau", R"(return { types = { "Block" }, tile = function()
        Instance.new("Part", workspace):GetMass() end })");
    StandIns stand_ins(read_game(folder / "default.project.json", folder / "adapter.luau"));
    const std::unique_ptr<lua::Service> stand_in = stand_ins.borrow();
    stand_ins.ask(*stand_in, {"reset", "1"});
    const Answer usual = stand_ins.ask(*stand_in, {"tile", "1", "a", "Block", "0", "0", "0", "0"});
    const Answer altered = stand_ins.ask(*stand_in, {"alter", "", "1", "Block", "0", "0", "0", "0"});
    ASSERT_EQ(usual.findings.size(), 1U);
    ASSERT_GT(altered.findings.size(), 1U);
    for (const Finding& finding : altered.findings) EXPECT_TRUE(finding.is_same_fault(usual.findings[0]));
}

TEST(RobloxStandIn, ScriptsReachNothingOutside) {
    EXPECT_THAT(told_at_start(
                    R"(assert(io == nil and dofile == nil and load == nil and package == nil and collectgarbage == nil)
        assert(getmetatable("") == nil and type(getmetatable(game)) == "string")
        assert(not pcall(function() math.pi = 3 end) and not pcall(rawset, Vector3.zero, 1, 5)))"),
                IsEmpty());
}

}  // namespace
}  // namespace stockade::roblox
