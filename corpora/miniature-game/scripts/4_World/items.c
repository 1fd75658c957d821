class SurvivorBase: Man
{
	Object pet;  // a real player's constructor would make it
}

class HoldInput {}
class InteractInput {}

class ItemBase: EntityAI
{
	ref map<typename, ref array<ref Action>> m_InputActionMap;
	bool m_CanThisBeSplit = ConfigGetInt("stacks");
	float m_VarQuantity;

	int GetTargetQuantityMax(int slot) { return 99; }

	void SetQuantity(float count)
	{
		m_VarQuantity = count;
		if (count <= 0) g_Game.ObjectDelete(this);
	}

	void SetActions() {}

	void InitializeActions()
	{
		m_InputActionMap = new map<typename, ref array<ref Action>>;
		m_InputActionMap[HoldInput] = new array<ref Action>;
		m_InputActionMap[InteractInput] = new array<ref Action>;
		SetActions();
	}

	void AddAction(typename kind)
	{
		Action made = Action.Cast(kind.Spawn());
		m_InputActionMap[made.Key()].Insert(made);
	}

	override void OnStoreSave(ParamsWriteContext stream) { stream.Write(m_VarQuantity); }
	override bool OnStoreLoad(ParamsReadContext stream, int version) { return stream.Read(m_VarQuantity); }
}

class Inventory_Base: ItemBase {}
class KitBase: ItemBase {}

class Hammer: ItemBase
{
	override void SetActions() { AddAction(ActionBuildPart); }
}

class Hatchet: Hammer
{
	override void SetActions()
	{
		super.SetActions();
		AddAction(ActionDismantlePart);
	}
}
