// A Server, the engine around it and its set-up, on the miniature game with the scripts of a mod.
#include "engines/dayz/script_engine.hpp"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "engines/dayz/script_setup.hpp"
#include "engines/dayz/server.hpp"
#include "replay/log.hpp"
#include "testing/files.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// The game has a Fence and a Watchtower, with no parts. The mod has a Coop, whose floor takes two nails.
class ModdedMiniature : public testing::Test {
protected:
    ModdedMiniature() {
        const auto all = std::filesystem::copy_options::recursive;
        copy(test::source_path("corpora/miniature-game"), folder / "game", all);
        copy(test::source_path("corpora/scripts/cascade-finished-in-script"), folder / "mod", all);
        folder.write("game/DZ/more/config.cpp", R"(class CfgVehicles { class BaseBuildingBase; class Inventory_Base;
            class FenceKit: Inventory_Base {}; class Fence: BaseBuildingBase {}; class Watchtower: BaseBuildingBase {}; };)");
        stock_fence("");
    }

    void stock_fence(const std::string& members) {
        folder.write("game/scripts/4_World/stock.c",
                     "class Watchtower: BaseBuildingBase {} class Fence: BaseBuildingBase { " + members + " }");
    }

    /// The steps follow the placing of a Coop called `c`.
    EngineSetup start(const std::string& members, const std::string& more = "", const std::string& steps = "") {
        folder.write("mod/scripts/4_World/coop.c",
                     "class CoopKit: KitBase {} class Coop: BaseBuildingBase { Object none;\n"
                     "override string GetConstructionKitType() { return \"CoopKit\"; } " +
                         members + " }\n" + more);
        log = read_all(*open_log(folder.write("a.scenario", "content mod\nplace c Coop\n" + steps)));
        servers = std::make_shared<ServerPool>(enforce::GamePaths{.game = folder / "game", .judged = {folder / "mod"}});
        return script_setup(servers, log.header.setup, {});
    }

    /// "function: whose fault" for each failure that the engine tells of.
    std::vector<std::string> failures_in_play() {
        const std::unique_ptr<Engine> engine = make_script_engine(servers, log.header.setup);
        std::vector<std::string> told;
        const auto tell = [&](const Finding& finding) {
            const bool is_in_doubt = finding.qualifier(Qualifier::Kind::stand_in) != nullptr;
            told.push_back(finding.subject.name + (is_in_doubt            ? ": unknown"
                                                   : finding.is_excused() ? ": game"
                                                                          : ": mod"));
        };
        engine->reset(log.labels);
        try {
            for (const Step& step : log.steps) std::ranges::for_each(engine->apply(step.action).findings, tell);
            engine->list({});
        } catch (const EngineFailure& failure) {
            tell(failure.finding);
        }
        return told;
    }

    static std::vector<std::string> errors_before_play(const EngineSetup& setup) {
        std::vector<std::string> functions;
        for (const Finding& finding : setup.target.findings) {
            EXPECT_EQ(finding.id(), "no-script-error") << finding.message;
            functions.push_back(finding.subject.name);
        }
        return functions;
    }

    test::TemporaryFolder folder;
    Log log;
    std::shared_ptr<ServerPool> servers;
};

TEST_F(ModdedMiniature, AServerBuildsSavesAndTellsItsClients) {
    start("");
    const std::shared_ptr<Server> server = servers->borrow(log.header.setup);
    const PlainAction build{.verb = Verb::build, .name = "floor", .tool = "Hammer"};
    EXPECT_EQ(server->apply({.verb = Verb::place, .name = "Coop"}).outcome, Outcome::accepted);
    EXPECT_EQ(server->apply(build).outcome, Outcome::refused);
    EXPECT_EQ(server->apply({.verb = Verb::attach, .name = "Material_Nails", .amount = 3}).outcome, Outcome::accepted);
    EXPECT_EQ(server->apply({.verb = Verb::save}).outcome, Outcome::accepted);
    EXPECT_EQ(server->value(build.label, "m_SyncParts01", 0), std::nullopt);
    EXPECT_EQ(server->apply({.verb = Verb::connect}).outcome, Outcome::accepted);
    EXPECT_EQ(server->apply(build).outcome, Outcome::accepted);
    EXPECT_EQ(server->value(build.label, "m_SyncParts01", 0), "1");
    EXPECT_EQ(server->value(build.label, "GetType()", std::nullopt), "Coop");
    EXPECT_EQ(server->apply({.verb = Verb::delay}).outcome, Outcome::skipped);

    PlainState state;
    server->observe(state);
    EXPECT_THAT(state.structures.at(build.label).built, ElementsAre("floor"));
    server->apply({.verb = Verb::crash});
    server->observe(state);
    EXPECT_THAT(state.structures.at(build.label).built, IsEmpty());
    EXPECT_THAT(state.clients, IsEmpty());
    server->reset();
    server->observe(state);
    EXPECT_THAT(state.structures, IsEmpty());
}

TEST_F(ModdedMiniature, AStockTypeIsPlayedWhereverTheModsScriptsReachIt) {
    EXPECT_THAT(*start("").target.types, ElementsAre("Coop"));
    for (const char* script : {"modded class Fence {}", "class FenceKit: KitBase {}"})
        EXPECT_THAT(*start("", script).target.types, UnorderedElementsAre("Coop", "Fence")) << script;
    for (const std::string name :
         {"BaseBuildingBase", "ItemBase", "Construction", "ActionBuildPart", "KitBase", "Hammer", "SurvivorBase"}) {
        EXPECT_THAT(*start("", "modded class " + name + " {}").target.types,
                    UnorderedElementsAre("Coop", "Fence", "Watchtower"))
            << name;
    }
}

TEST_F(ModdedMiniature, EachFailureOfAModBeforePlayIsAnError) {
    const EngineSetup setup = start("", R"(
        class One { Object none; void One() { none.GetType(); } } [One()] class First {}
        class Two { Object none; void Two() { none.GetType(); } } [Two()] class Second {}
        modded class SurvivorBase { void SurvivorBase() { pet.GetType(); } }
        modded class CoopKit { override void OnPlacementComplete(Man player, vector position) { Object none; none.GetType(); } })",
                                    "attach c Material_Nails by=3\n");
    EXPECT_THAT(errors_before_play(setup), UnorderedElementsAre("One.One", "Two.Two", "SurvivorBase.SurvivorBase"));
    EXPECT_THAT(failures_in_play(), ElementsAre("CoopKit.OnPlacementComplete: mod"))
        << "the player's constructor is told once";
}

TEST_F(ModdedMiniature, TheGamesOwnFailuresAtStartUpAreNotToldAndHideNone) {
    folder.write("game/scripts/3_Game/boot.c", R"(class Boot { Object none; void Fail() { none.GetType(); }
        void Run() { Fail(); } void Boot() { for (int i; i < 100; i++) Run(); } } [Boot()] class Booted {})");
    folder.write("mod/scripts/3_Game/boot.c", "modded class Boot { override void Run() { super.Run(); } }");
    EXPECT_THAT(errors_before_play(start("")), IsEmpty());
    EXPECT_THAT(
        errors_before_play(start("", "class One { Object none; void One() { none.GetType(); } } [One()] class A {}")),
        ElementsAre("One.One"));
}

TEST_F(ModdedMiniature, AFailureOnAClientIsToldEvenIfItRestsOnAGuess) {
    start("void OnVariablesSynchronized() { g_Game.NearestCrow().GetType(); }", "", "connect 1\n");
    EXPECT_THAT(failures_in_play(), ElementsAre("Coop.OnVariablesSynchronized: unknown"));
    start("bool CanDisplayAttachmentSlot(int slot) { return none.GetType() == \"\"; }", "",
          "attach c Material_Nails\n");
    EXPECT_THAT(failures_in_play(), ElementsAre("Coop.CanDisplayAttachmentSlot: unknown"));
}

TEST_F(ModdedMiniature, AFailureOnAClientHidesNoneOnTheServer) {
    start(
        "void Fail(Object it) { it.GetType(); } void OnVariablesSynchronized() { Fail(g_Game.NearestCrow()); }\n"
        "override void EEItemAttached(EntityAI item, string slot) { Fail(none); }",
        "", "connect 1\nattach c Material_Nails\n");
    EXPECT_THAT(failures_in_play(), ElementsAre("Coop.Fail: unknown", "Coop.Fail: mod"));
}

TEST_F(ModdedMiniature, AnEndlessLoopHidesNoOtherFailureOfItsStep) {
    start("void Fail() { none.GetType(); } void EEInit() { Fail(); while (true) {} }");
    EXPECT_THAT(failures_in_play(), ElementsAre("Coop.Fail: mod", "Coop.EEInit: unknown"));
}

TEST_F(ModdedMiniature, AFailureIsTheGamesOnlyIfTheSameStepsShowItWithoutMods) {
    stock_fence("void EEInit() { g_Game.NearestCrow().GetType(); }");
    start("override void SetActions() { AddAction(ActionKnock); }",
          "class ActionKnock: Action {} modded class Fence { override void EEInit() { super.EEInit(); } }",
          "do ActionKnock c\nplace f Fence\n");
    EXPECT_THAT(failures_in_play(), ElementsAre("Fence.EEInit: game"));

    stock_fence("Object post = this; void EEInit() { post.GetType(); }");
    start("", "modded class Fence { void Fence() { post = null; } }", "place f Fence\n");
    EXPECT_THAT(failures_in_play(), ElementsAre("Fence.EEInit: mod"));
}

}  // namespace
}  // namespace stockade::dayz
