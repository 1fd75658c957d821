#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Ringing at the Coop opens a keypad, whose button sends the typed code to the server.
class Menus : public test::PlayedMod {
protected:
    Menus() {
        folder.write("mod/gui/keypad.layout", R"(FrameWidgetClass Pad {
 {
  EditBoxWidgetClass Code { text "0" }
  ButtonWidgetClass Send { }
  CheckBoxWidgetClass Twice { }
  FrameWidgetClass Secret {
   visible 0
   { ButtonWidgetClass Reset { } }
  }
 }
})");
        folder.write("mod/scripts/3_Game/mission.c", R"(modded class Mission {
            override UIScriptedMenu CreateScriptedMenu(int id) { return UIScriptedMenu.Cast("Keypad".ToType().Spawn()); } })");
        keypad("");
    }

    /// The menu's own members are on line 3.
    void keypad(const std::string& members, const std::string& layout = "Prefix\\\\GUI\\\\keypad.layout") {
        script(
            R"(string code; int calls; override void SetActions() { AddAction(ActionRing); })"
            R"( override void OnRPC(PlayerIdentity from, int kind, ParamsReadContext ctx) { ctx.Read(code); calls++; })",
            "class Keypad: UIScriptedMenu { " + members + R"(
            static Coop coop; EditBoxWidget box; int keys;
            override Widget Init() { layoutRoot = g_Game.GetWorkspace().CreateWidgets(")" +
                layout + R"(");
                box = EditBoxWidget.Cast(layoutRoot.FindAnyWidget("Code")); return layoutRoot; }
            override bool OnChange(Widget changed, int x, int y, bool isFinished) { if (changed == box) keys++; return true; }
            override bool OnClick(Widget clicked, int x, int y, int button) {
                if (clicked.GetName() != "Send") return false;
                ScriptRPC call = new ScriptRPC; call.Write(box.GetText() + "/" + keys); call.Send(coop, 1, true);
                if (CheckBoxWidget.Cast(layoutRoot.FindAnyWidget("Twice")).IsChecked()) call.Send(coop, 1, true);
                if (box.GetText() == "bye") Close();
                return true; } }
            class ActionRing: Action { override void OnExecuteClient(ActionData job) {
                Keypad.coop = Coop.Cast(job.target.thing); g_Game.GetUIManager().EnterScriptedMenu(7, null); } })");
    }
};

TEST_F(Menus, WhatIsTypedAndClickedReachesTheServer) {
    EXPECT_THAT(play("do ActionRing c\nclick Send\nexpect value c code 0/0\n"
                     "type Code 42\nclick twice\nclick Send\nexpect value c code 42/3\nexpect value c calls 3"),
                IsEmpty());
}

TEST_F(Menus, OnlyWhatIsShownCanBeUsed) {
    EXPECT_THAT(play("do ActionRing c\nclick Reset\ntype Send 1"), ElementsAre("refused", "refused"));
    EXPECT_THAT(reasons, ElementsAre("the open menu shows only Code, Send and Twice", "the open menu shows only Code"));
}

TEST_F(Menus, EachPlayerHasTheirOwn) {
    EXPECT_THAT(play("do ActionRing c by=2\nclick Send by=2\nclick Send"), ElementsAre("refused"));
    EXPECT_THAT(reasons, ElementsAre("no open menu shows such a widget"));
}

TEST_F(Menus, OneIsGoneOnceItClosesOrItsPlayerDoesSomethingElse) {
    EXPECT_THAT(play("do ActionRing c\ntype Code bye\nclick Send\nclick Send"), ElementsAre("refused"));
    EXPECT_THAT(play("do ActionRing c\nwait 1000\nclick Send\nattach c Material_Nails\nclick Send"),
                ElementsAre("refused"));
}

TEST_F(Menus, AWidgetThatTheLayoutLacksIsANull) {
    keypad(R"(override void OnShow() { layoutRoot.FindAnyWidget("Title").Show(true); })");
    EXPECT_THAT(play("do ActionRing c"), ElementsAre("no-script-error"));
    EXPECT_EQ(findings.at(0).where.line, 3);
}

TEST_F(Menus, NothingIsJudgedThatRestsOnTheScreen) {
    keypad("Object nobody; override void OnShow() { if (layoutRoot.GetAlpha() < 1) nobody.GetType(); }");
    EXPECT_THAT(play("do ActionRing c"), IsEmpty());
    keypad("", "gui/layouts/of_the_game.layout");
    EXPECT_THAT(play("do ActionRing c\nclick Send"), ElementsAre("refused"));
}

}  // namespace
}  // namespace stockade::dayz
