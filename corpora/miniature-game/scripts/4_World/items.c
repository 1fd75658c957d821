class ItemBase: EntityAI
{
	ref ActionsByInput m_InputActionMap;
	bool m_CanThisBeSplit = ConfigGetInt("stacks");
	float m_VarQuantity;

	int GetTargetQuantityMax(int slot) { return 99; }

	void SetQuantity(float count)
	{
		m_VarQuantity = count;
		if (count <= 0) g_Game.ObjectDelete(this);
	}

	bool CanBePlaced(Man player, vector position) { return true; }
	void SetActions() {}
	void AddAction(typename kind) { m_InputActionMap.Add(kind); }

	void InitializeActions()
	{
		m_InputActionMap = new ActionsByInput;
		SetActions();
	}

	override void OnStoreSave(ParamsWriteContext ctx) { ctx.Write(m_VarQuantity); }
	override bool OnStoreLoad(ParamsReadContext ctx, int version) { return ctx.Read(m_VarQuantity); }
}

class Inventory_Base: ItemBase {}

class KitBase: ItemBase
{
	override void SetActions() { AddAction(ActionDeployObject); }
}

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
