class Object
{
	proto native int ConfigGetInt(string member);
	proto native vector GetPosition();
	proto native string GetActionComponentName(int component);
	proto native void SetHealth(string zone, string kind, float points);
	proto native float GetHealth(string zone, string kind);
	proto native float GetMaxHealth(string zone, string kind);

	void SetHealth(float points) { SetHealth("", "", points); }
	void OnRPC(PlayerIdentity from, int kind, ParamsReadContext ctx) {}

	string GetType()
	{
		string type;
		g_Game.ObjectGetType(this, type);
		return type;
	}
}

class InventoryLocation {}
class CargoBase { proto native int GetItemCount(); proto native EntityAI GetItem(int at); }
class TotalDamageResult { proto native float GetDamage(string zone, string kind); }

class GameInventory
{
	proto native EntityAI FindAttachmentByName(string slot);
	proto native CargoBase GetCargo();
	proto native bool GetCurrentInventoryLocation(out InventoryLocation place);
	static proto native bool LocationRemoveEntity(InventoryLocation place);

	void Init() {}
	void LocalDestroyEntity(EntityAI item) { g_Game.ObjectDelete(item); }
	void ReplaceItemWithNew() {}

	void DropEntity(EntityAI item)
	{
		InventoryLocation place = new InventoryLocation;
		item.GetInventory().GetCurrentInventoryLocation(place);
		LocationRemoveEntity(place);
	}
}
class HumanInventory: GameInventory {}

class Entity: Object
{
	proto native float GetAnimationPhase(string animation);
	proto native void SetAnimationPhase(string animation, float phase);
}

class EntityAI: Entity
{
	proto native GameInventory GetInventory();
	proto native EntityAI GetHierarchyParent();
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

	bool CanReceiveItemIntoCargo(EntityAI item) { return true; }
	bool CanReleaseCargo(EntityAI item) { return true; }
	bool CanPutInCargo(EntityAI parent) { return true; }
	bool CanRemoveFromCargo(EntityAI parent) { return true; }
	bool CanDisplayCargo() { return true; }

	bool IsTakeable() { return true; }
	bool CanReceiveItemIntoHands(EntityAI item) { return true; }
	bool CanPutIntoHands(EntityAI parent) { return true; }
	bool CanRemoveFromHands(EntityAI parent) { return true; }

	void EEInit() {}
	void OnCreatePhysics() {}
	void EEDelete(EntityAI parent) {}
	void EEHealthLevelChanged(int before, int after, string zone) {}
	void EEHitBy(TotalDamageResult result, int kind, EntityAI source, int component, string zone, string ammo, vector spot, float speed) {}
	void EEKilled(Object killer) {}
	void EEItemLocationChanged(InventoryLocation from, InventoryLocation to) {}
	void EEItemAttached(EntityAI item, string slot_name) {}
	void EEItemDetached(EntityAI item, string slot_name) {}
	void EECargoIn(EntityAI item) {}
	void EECargoOut(EntityAI item) {}
	void OnPlacementComplete(Man player, vector position) {}
	void OnVariablesSynchronized() {}
	void AfterStoreLoad() {}
	void EEOnAfterLoad() {}
	void OnStoreSave(ParamsWriteContext ctx) {}
	bool OnStoreLoad(ParamsReadContext ctx, int version) { return true; }
}

class Man: EntityAI
{
	proto native PlayerIdentity GetIdentity();
}
