class Widget
{
	proto native string GetName();
	proto native void Show(bool isShown);
	proto native Widget FindAnyWidget(string name);
	proto native void SetHandler(Class handler);
	proto native void Unlink();
	proto native float GetAlpha();  // lacking
}

class WorkspaceWidget: Widget { proto native Widget CreateWidgets(string layout, Widget parent = null); }
class ButtonWidget: Widget {}
class CheckBoxWidget: Widget { proto native bool IsChecked(); }

class EditBoxWidget: Widget
{
	proto native string GetText();
	proto native void SetText(string text);
}

class UIMenuPanel { proto native void Close(); }

class UIScriptedMenu: UIMenuPanel
{
	Widget layoutRoot;

	Widget Init() { return null; }
	void OnShow() {}
	void OnHide() {}
	bool OnClick(Widget clicked, int x, int y, int button) { return false; }
	bool OnChange(Widget changed, int x, int y, bool isFinished) { return false; }
}

class UIManager
{
	proto native UIScriptedMenu EnterScriptedMenu(int id, UIScriptedMenu parent);
	proto native UIScriptedMenu GetMenu();
}
