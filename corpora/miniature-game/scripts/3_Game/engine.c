// The natives of the engine that the tests use. The stand-in lacks those that are marked.
class Serializer
{
	proto native bool Write(void anything);
	proto native bool Read(void anything);
}
typedef Serializer ParamsWriteContext;
typedef Serializer ParamsReadContext;

class ScriptRPC: Serializer
{
	proto native void Send(Object about, int kind, bool isSure, PlayerIdentity to = null);
}

class PlayerIdentity
{
	proto native string GetId();
	proto native string GetName();
}

class Mission
{
	void OnInit() {}
	void OnMissionStart() {}
	void OnUpdate(float seconds) {}
	void OnMissionFinish() {}
	UIScriptedMenu CreateScriptedMenu(int id) { return null; }
}

class ScriptCallQueue
{
	proto native void CallLater(func callback, int delay = 0, bool repeats = false);
	proto native int GetRemainingTime(func callback);
	proto native void Tick(float seconds);
	proto native void Remove(func callback);
	proto native void Clear();
}

class CGame
{
	ref ScriptCallQueue later = new ScriptCallQueue;

	Class GameScript;

	void OnAfterCreate() {}
	void OnRPC(PlayerIdentity from, Object about, int kind, ParamsReadContext ctx) { if (about) about.OnRPC(from, kind, ctx); }

	proto native int LoadVersion();
	proto native bool IsServer();
	proto native UIManager GetUIManager();
	proto native WorkspaceWidget GetWorkspace();
	proto native Object CreateObjectEx(string type, vector position, int flags);
	proto native void ObjectDelete(Object doomed);
	proto native void GetObjectsAtPosition(vector centre, float radius, out array<Object> found);
	proto native int ConfigGetInt(string path);
	proto native bool ConfigGetText(string path, out string text);
	proto native void ConfigGetTextArray(string path, out array<string> texts);
	proto native int ConfigGetChildrenCount(string path);
	proto native bool ConfigGetChildName(string path, int at, out string name);
	proto native bool ObjectGetType(Object thing, out string type);
	proto native Object NearestCrow();  // lacking
	proto native bool IsFullMoon();     // lacking
}

CGame g_Game;
CGame CreateGame() { g_Game = new CGame; return g_Game; }
CGame GetGame() { return g_Game; }

