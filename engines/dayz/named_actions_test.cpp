// `do` and `deploy`.
#include <string>
#include <utility>
#include <vector>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using NamedActions = test::PlayedMod;

TEST_F(NamedActions, AKitIsPlacedThroughItsHologram) {
    EXPECT_THAT(play("spawn k CoopKit\ndeploy k d\nexpect gone k\nattach d Material_Nails 2\nbuild d floor Hammer\n"
                     "expect built d floor\nrestart\nexpect built d floor"),
                IsEmpty());
    EXPECT_TRUE(target.coverage().kits.at("CoopKit").has_run);
}

TEST_F(NamedActions, AnItemThatIsNoKitIsItselfWhatIsPlaced) {
    script("", R"(class Crate: ItemBase { bool placed; override void SetActions() { AddAction(ActionDeployObject); }
        override void OnPlacementComplete(Man player, vector position) { placed = true; } })");
    EXPECT_THAT(play("spawn k Crate\ndeploy k b\nexpect value b placed 1\nexpect value b GetHierarchyParent() null"),
                IsEmpty());
    EXPECT_THAT(play("spawn e Egg\ndeploy e b"), ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre("it has no action that places it"));
}

TEST_F(NamedActions, AKitThatCannotBePlacedIsToldWithItsCondition) {
    script("", R"(modded class ActionDeployObject {
        override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return false; } })");
    EXPECT_THAT(play("spawn k CoopKit\ndeploy k d"), ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre(says_no("ActionDeployObject.ActionCondition", 4)));
    const Coverage::Attempted kit = target.coverage().kits.at("CoopKit");
    EXPECT_FALSE(kit.has_run);
    EXPECT_EQ(kit.refusal.line, 4);
}

TEST_F(NamedActions, TheTargetTheToolOrThePlayerMayOfferOne) {
    script("static string log; string Log() { return log; } override void SetActions() { AddAction(ActionKnock); }", R"(
        class ActionNoted: Action { override void OnExecuteServer(ActionData job) {
            Coop.log += ClassName();
            if (job.target.thing) Coop.log += "@" + job.target.thing.GetType();
            if (job.tool) Coop.log += "+" + job.tool.GetType(); } }
        class ActionKnock: ActionNoted {}
        class ActionThrow: ActionNoted { override typename Key() { return HoldInput; } }
        class ActionShake: ActionThrow { override bool HasTarget() { return false; } }
        class ActionWave: ActionShake {}
        class Egg: ItemBase { override void SetActions() { AddAction(ActionThrow); AddAction(ActionShake); } }
        modded class PlayerBase { override void SetActions() { AddAction(ActionWave); } })");
    for (const auto& [steps, noted] : std::vector<std::pair<std::string, std::string>>{
             {"do ActionKnock c", "ActionKnock@Coop"},
             {"do ActionThrow c Egg", "ActionThrow@Coop+Egg"},
             {"spawn e Egg\ndo ActionThrow c e", "ActionThrow@Coop+Egg"},
             {"spawn e Egg\ntake e\ndo ActionThrow c", "ActionThrow@Coop+Egg"},
             {"do ActionShake Egg", "ActionShake+Egg"},
             {"spawn e Egg\ndo ActionShake e", "ActionShake+Egg"},
             {"do ActionWave by=2", "ActionWave"},
         }) {
        EXPECT_THAT(play(steps + "\nexpect value c Log() " + noted), IsEmpty()) << steps;
    }
    EXPECT_THAT(play("do ActionThrow c Hammer"), ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre("neither the tool, the target nor the player offers it"));
    EXPECT_THAT(error_in("do ActionFly c"), HasSubstr("has the action ActionFly"));
    EXPECT_THAT(error_in("do ActionThrow c Egg Egg"), HasSubstr("has too many words"));
}

TEST_F(NamedActions, TheClientAndThenTheServerMustAgree) {
    script(
        "int knocks; override void SetActions() { AddAction(ActionKnock); } bool shut; void Shut() { shut = true; }",
        R"(class ActionKnock: Action { override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) {
        if (g_Game.IsServer() && Coop.Cast(target.thing).shut) return false;
        if (Coop.Cast(target.thing).shut) return false;
        return true; }
        override void OnExecuteServer(ActionData job) { Coop.Cast(job.target.thing).knocks++; } })");
    EXPECT_THAT(play("do ActionKnock c\ncall c Shut\ndo ActionKnock c\ncall c Shut client=1\ndo ActionKnock c\n"
                     "expect value c knocks 1"),
                ElementsAre("refused", "refused"));
    EXPECT_THAT(reasons,
                ElementsAre(says_no("ActionKnock.ActionCondition", 4), says_no("ActionKnock.ActionCondition", 5)));
}

TEST_F(NamedActions, ARefusalMayComeAfterTheToolIsFetched) {
    script("");
    EXPECT_THAT(play("spawn b Crate\nspawn e Egg\nput e b\ndo ActionBuildPart c e"), ElementsAre("refused"));
}

TEST_F(NamedActions, AMenuThatIsNotDrawnIsNoFaultOfTheMods) {
    script(
        R"(void Show() { UIManager screen = new UIManager; screen.EnterScriptedMenu(1, null); screen.GetMenu().Close(); }
        void Slip() { UIScriptedMenu menu; menu.Close(); })");
    EXPECT_THAT(play("call c Show client=1"), IsEmpty());
    EXPECT_THAT(play("call c Slip client=1"), ElementsAre("no-script-error"));
}

TEST_F(NamedActions, TheServerReadsWhatTheClientWroteWithItsRequest) {
    const auto reading = [&](const std::string& type) {
        script("static int heard; int Heard() { return heard; } override void SetActions() { AddAction(ActionKnock); }",
               R"(class ActionKnock: Action {
            override void WriteToContext(ParamsWriteContext ctx, ActionData job) { ctx.Write(7); }
            override bool ReadFromContext(ParamsReadContext ctx, out ActionReciveData request) { )" +
                   type +
                   " times; ctx.Read(times); Coop.heard = times; return super.ReadFromContext(ctx, request); } }");
    };
    reading("int");
    EXPECT_THAT(play("do ActionKnock c\nexpect value c Heard() 7"), IsEmpty());
    reading("float");
    EXPECT_THAT(play("do ActionKnock c"), ElementsAre("clients-converge"));
}

TEST_F(NamedActions, ARecipeTakesItsIngredients) {
    script("", R"(
        class CraftOmelette: RecipeBase {
            void CraftOmelette() { AddIngredient("Egg"); AddIngredient("Nail"); AddResult("Omelette"); } }
        class CraftNothing: RecipeBase {}
        modded class PluginRecipesManager { override void RegisterRecipies() { RegisterRecipe(new CraftOmelette); } })");
    const std::string items = "spawn e Egg 3\nspawn n Nail\n";
    EXPECT_THAT(play(items + "do CraftOmelette e n\nexpect ground Omelette 1\nexpect ground Egg 2\nexpect gone n"),
                IsEmpty());
    EXPECT_THAT(play(items + "do CraftOmelette n e\ndo CraftNothing e n"), ElementsAre("refused", "refused"));
    EXPECT_THAT(reasons, ElementsAre(HasSubstr("RecipeBase.CheckRecipe says no"), "no mod registers it"));
    EXPECT_THAT(error_in(items + "do CraftOmelette e"), HasSubstr("takes two items"));
}

TEST_F(NamedActions, AComponentThatDoesTheWorkRunsUntilItStopsOrFillsTheBar) {
    script("int strokes, cuts; override void SetActions() { AddAction(ActionSaw); }", R"(
        class CASawing: CABase { override int Execute(ActionData job) {
            Coop coop = Coop.Cast(job.target.thing);
            if (++coop.strokes % 5 == 0) { coop.cuts++; job.m_WasExecuted = false; }
            if (coop.strokes == 7) return 4;
            return 2; } }
        class ActionSaw: ActionContinuousBase { override typename Key() { return InteractInput; }
            override void Start(ActionData job) { job.m_ActionComponent = new CASawing; } })");
    EXPECT_THAT(play("do ActionSaw c\nexpect value c strokes 5\ndo ActionSaw c\nexpect value c strokes 7\n"
                     "expect value c cuts 1"),
                IsEmpty());
}

TEST_F(NamedActions, APatchMayForbidBuildingOnTheClientAlone) {
    script("", R"(modded class ActionBuildPart {
        override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) {
            if (!g_Game.IsServer() && player.GetIdentity().GetName() != "Survivor") return false;
            return super.ActionCondition(player, target, tool); } })");
    EXPECT_THAT(
        play("attach c Material_Nails 2\nbuild c floor Hammer by=2\nbuild c floor Hammer\nexpect built c floor"),
        ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre(says_no("ActionBuildPart.ActionCondition", 5)));
}

TEST_F(NamedActions, APlayerTurnsRoundForAModsAction) {
    script("bool IsFacingPlayer() { Print(1); return false; } override void SetActions() { AddAction(ActionPeer); }",
           R"(
        class ActionPeer: Action { override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) {
            return Coop.Cast(target.thing).IsFacingPlayer(); } })");
    EXPECT_THAT(play("do ActionPeer c"), IsEmpty());
}

}  // namespace
}  // namespace stockade::dayz
