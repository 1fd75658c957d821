// The natives of the engine that the tests use. The stand-in lacks those that are marked.
class Serializer
{
	proto native bool Write(void anything);
	proto native bool Read(void anything);
}
typedef Serializer ParamsWriteContext;
typedef Serializer ParamsReadContext;

class ScriptCallQueue
{
	proto native void CallLater(func callback, int delay = 0, bool repeats = false);
	proto native int GetRemainingTime(func callback);
	proto native void Tick(float seconds);
	proto native void Clear();
}

class CGame
{
	ref ScriptCallQueue later = new ScriptCallQueue;

	Class GameScript;

	void OnAfterCreate() {}
	proto native int LoadVersion();
	proto native bool IsServer();
	proto native Object CreateObjectEx(string type, vector position, int flags);
	proto native void ObjectDelete(Object doomed);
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

class Object
{
	proto native int ConfigGetInt(string member);
	proto native string GetActionComponentName(int component);
	proto native void SetHealth(string zone, string kind, float points);
	proto native float GetMaxHealth(string zone, string kind);

	void SetHealth(float points) { SetHealth("", "", points); }

	string GetType()
	{
		string type;
		g_Game.ObjectGetType(this, type);
		return type;
	}
}

class InventoryLocation {}

class GameInventory
{
	void Init() {}
	proto native EntityAI FindAttachmentByName(string slot);
}
class HumanInventory: GameInventory {}

class EntityAI: Object
{
	proto native GameInventory GetInventory();
	proto native void RegisterNetSyncVariableInt(string member, int least = 0, int most = 0);
	proto native void RegisterNetSyncVariableBool(string member);
	proto native void SetSynchDirty();

	EntityAI FindAttachmentBySlotName(string slot) { return GetInventory().FindAttachmentByName(slot); }
	bool CanReceiveAttachment(EntityAI item, int slot) { return true; }
	bool CanReleaseAttachment(EntityAI item) { return true; }
	bool CanPutAsAttachment(EntityAI parent) { return true; }
	bool CanDetachAttachment(EntityAI parent) { return true; }
	bool CanDisplayAttachmentSlot(string slot) { return true; }  // obsolete, and never called
	bool CanDisplayAttachmentSlot(int slot) { return true; }
	bool CanDisplayAttachmentCategory(string group) { return true; }

	void EEInit() {}
	void OnCreatePhysics() {}
	void EEDelete(EntityAI parent) {}
	void EEHealthLevelChanged(int before, int after, string zone) {}
	void EEItemLocationChanged(InventoryLocation from, InventoryLocation to) {}
	void OnPlacementComplete(Man player) {}
	void OnVariablesSynchronized() {}
	void AfterStoreLoad() {}
	void EEOnAfterLoad() {}
	void EEItemAttached(EntityAI item, string slot) {}
	void EEItemDetached(EntityAI item, string slot) {}
	void OnStoreSave(ParamsWriteContext stream) {}
	bool OnStoreLoad(ParamsReadContext stream, int version) { return true; }
}

class Man: EntityAI {}
