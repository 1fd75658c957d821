// The commands with --adapter, on the example Roblox game.
#include <string>

#include <fmt/core.h>

#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OnRoblox : public test::CommandFixture {
protected:
    OnRoblox() {
        copy(test::source_path("examples/roblox_game"), folder / "game", std::filesystem::copy_options::recursive);
    }

    void mend() { edit("game/src/Grid.luau", "above.Lid:Destroy()", ""); }
    std::vector<std::string> found(int runs = 40) const {
        return outline_of(json_of("stockade fuzz game --runs " + std::to_string(runs) + adapter));
    }

    const std::string adapter = " --adapter game/build.luau";
    const std::string server = "game/src/Main.server.luau";
};

TEST_F(OnRoblox, AScriptsErrorIsFoundAtItsLineAndFailsUntilItIsMended) {
    const Json output = json_of("stockade fuzz game --runs 60 --out found --sarif a.sarif --coverage a.info" + adapter);
    ASSERT_EQ(output["findings"].size(), 2U);
    EXPECT_EQ(output["findings"][1]["id"], "no-script-error");
    EXPECT_EQ(output["findings"][1]["line"], 31);
    EXPECT_THAT(read_file(folder / "a.sarif"), HasSubstr("src/Grid.luau"));
    EXPECT_THAT(read_file(folder / "a.info"), HasSubstr("FNDA:1,Grid.remove"));
    EXPECT_THAT(run("stockade replay found").err, HasSubstr("it needs --adapter"));
    EXPECT_THAT(run("stockade replay found" + adapter).out, HasSubstr("0 of 4 logs passed"));
    EXPECT_EQ(run("stockade view found/nothing-floats.stlog -o page.html" + adapter).status, 0);
    EXPECT_EQ(run("stockade shrink found/nothing-floats.stlog -o short.scenario" + adapter).status, 0);
    EXPECT_EQ(run("stockade replay short.scenario" + adapter).status, 1);
    mend();
    EXPECT_EQ(run("stockade replay found" + adapter).status, 0);
    const test::ShellResult check = run("stockade check game" + adapter);
    EXPECT_EQ(check.status, 0);
    EXPECT_THAT(check.out, testing::AllOf(HasSubstr("clients-converge"), HasSubstr("nothing to judge")));
}

TEST_F(OnRoblox, AFolderWithOnlyAPlaceStandsForIt) {
    folder.write("saved/game.rbxlx", R"(<roblox version="4"><Item class="ServerScriptService"><Item class="Script">
        <Properties><string name="Name">Main</string><ProtectedString name="Source">print(1 + nil)</ProtectedString>
        </Properties></Item></Item></roblox>)");
    const test::ShellResult check = run("stockade check saved");
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, HasSubstr("Main:1: error: attempt to perform arithmetic"));
}

TEST_F(OnRoblox, JobsChangeNothing) {
    const Json one = json_of("stockade fuzz game --runs 60 --jobs 1" + adapter);
    const Json two = json_of("stockade fuzz game --runs 60 --jobs 2" + adapter);
    for (const char* key : {"findings", "actions", "coverage"}) EXPECT_EQ(one[key], two[key]) << key;
}

TEST_F(OnRoblox, AStrangersRequestIsSent) {
    mend();
    edit(server, R"( and block:GetAttribute("Owner") == player.UserId)", "");
    EXPECT_THAT(found(), Contains("error owner-only"));
}

TEST_F(OnRoblox, ARequestIsSentTwiceInOneFrame) {
    mend();
    edit(server, "\tpay(player, PRICES[kind])", "task.wait() pay(player, PRICES[kind])");
    edit(server, "\t\tGrid.remove(block)", "task.wait() Grid.remove(block)");
    EXPECT_THAT(found(10), ElementsAre("error materials-conserved", "error no-overlap"));
}

TEST_F(OnRoblox, PiecesMayOverlapInAGameThatSaysSo) {
    folder.write("a.luau", R"(return { types = { "Block" }, describe = "never-falls",
        tile = function(_, x, y, z) Instance.new("Part", workspace).Position = Vector3.new(x, y, z) end,
        remove = function(piece) piece:Destroy() end })");
    const std::string fuzz = "stockade fuzz game --runs 20 --adapter a.luau";
    EXPECT_THAT(run(fuzz).out, HasSubstr("`overlaps`"));
    edit("a.luau", "never-falls", "never-falls overlaps");
    EXPECT_EQ(run(fuzz).status, 0);
    edit("a.luau", "remove =", "unused =");
    EXPECT_THAT(run(fuzz).out, HasSubstr("no removal was accepted"));
}

TEST_F(OnRoblox, APositionOfNanIsSent) {
    mend();
    edit("game/src/Grid.luau", "cell.Magnitude < 100 and not blocks[cell] and (cell.Y == 0",
         "not (cell.Magnitude > 100 or cell.Y < 0) and not blocks[cell] and (not (cell.Y > 0)");
    EXPECT_THAT(found(10), ElementsAre("error action-takes-effect"));
}

TEST_F(OnRoblox, AnErrorAtAnAlteredRequestIsOnlyANote) {
    mend();
    edit(server, "if block and block.Parent", "if block.Parent");
    const test::ShellResult result = run("stockade fuzz game --runs 40 -v 2>/dev/null" + adapter);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("only an altered client"));
}

TEST_F(OnRoblox, ARestartKeepsOnlyTheDataStores) {
    mend();
    edit("game/build.luau", "values =", "unused =");
    folder.write("game/src/Saves.server.luau",
                 R"(local store = game:GetService("DataStoreService"):GetDataStore("Builds")
        for _, saved in store:GetAsync("all") or {} do
            local block = Instance.new("Part")
            block.Name = saved[1]
            block:SetAttribute("Owner", saved[2])
            require(script.Parent.Grid).add(Vector3.new(saved[3], saved[4], saved[5]) / 4, block)
        end
        game:BindToClose(function()
            local all = {}
            for _, block in workspace.Builds:GetChildren() do
                table.insert(all, { block.Name, block:GetAttribute("Owner"), block.Position.X, block.Position.Y, block.Position.Z })
            end
            store:SetAsync("all", all)
        end))");
    const std::string replay = "stockade replay a.scenario --content game" + adapter;
    folder.write("a.scenario",
                 "tile a Crate 0 0 0\ntile b Stone 1 0 0\nrestart\nexpect tiles a b\nremove b\nexpect accepted\n");
    EXPECT_EQ(run(replay).status, 0) << run(replay).out;
    edit("game/src/Saves.server.luau", "store:SetAsync", "table.remove(all) store:SetAsync");
    EXPECT_THAT(run(replay).out, HasSubstr("sync-round-trip at step 3"));
}

TEST_F(OnRoblox, CheckListsTheRemotesAndPrintsAnAdapterThatLoads) {
    const Json output = json_of("stockade check game");
    EXPECT_THAT(outline_of(output), IsEmpty());
    EXPECT_THAT(output["remotes"],
                ElementsAre("RemoteEvent ReplicatedStorage.Place", "RemoteEvent ReplicatedStorage.Sell"));
    folder.write("printed.luau", output["adapter"].get<std::string>());
    EXPECT_NE(run("stockade fuzz game --runs 1 --adapter printed.luau").status, 2);
    edit(server, "script.Parent.Grid", "script.Parent.Grids");
    EXPECT_EQ(run("stockade check game").status, 1);
}

TEST_F(OnRoblox, ABadAdapterIsBadInput) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"return {", "a.luau:1"},
             {"return { types = { 'Wall' } }", "no function `tile`"},
             {"return { tile = print, remove = print }", "no `types`"},
             {"return { setup = function()\n error('no plots') end }", "a.luau:2"}}) {
        folder.write("a.luau", text);
        const test::ShellResult result = run("stockade fuzz game --adapter a.luau");
        EXPECT_EQ(result.status, 2) << text;
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
}

TEST_F(OnRoblox, AProjectIsReadAsRojoReadsIt) {
    for (const char* name : {"Main", "Kept.spec", "Left.spec"})
        folder.write(fmt::format("small/src/{}.server.luau", name), fmt::format("error('{}')", name));
    folder.write("small/tests.project.json", "{}");
    folder.write("small/default.project.jsonc",
                 R"({"name": "a,]", "globIgnorePaths": ["**/*.spec.*.{lua,luau}", "!src/Kept*", /* ] */ ],
        "tree": {"$className": "DataModel", "ServerScriptService": {"$path": "src",},}})");
    const Json output = json_of("stockade check small");
    std::vector<std::string> messages;
    for (const Json& finding : output["findings"]) messages.push_back(finding["message"]);
    EXPECT_THAT(messages, ElementsAre("Kept.spec", "Main"));
}

TEST_F(OnRoblox, ATileTableIsReadAsLuau) {
    const auto with_occupancy = [&](const std::string& before, const std::string& occupancy) {
        folder.write("Tiles.luau",
                     before + "\nreturn { Plank = { OCCUPANCY = " + occupancy + ", CONNECTIVITY = 0x1FF } }");
        return run("stockade catalog Tiles.luau 2>&1").out;
    };
    EXPECT_THAT(with_occupancy("", "bit32.arshift(8, 2)"), HasSubstr("occupancy 0x0002"));
    EXPECT_THAT(with_occupancy("local function same<T>(a: T) return a end", "same<<number>>(2)"),
                HasSubstr("occupancy 0x0002"));
    EXPECT_THAT(with_occupancy("local b, m = {}, 0 b[2] = 0 b[1] = 1 for _, bit in b do m = m * 2 + bit end", "m"),
                HasSubstr("occupancy 0x0002"));
    EXPECT_THAT(with_occupancy("", "(1 << 4) | 0"), HasSubstr(R"(no operator "<<")"));
}

}  // namespace
}  // namespace stockade::cli
