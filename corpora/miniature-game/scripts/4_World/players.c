class Hologram
{
	Man holder;
	ItemBase shown;
	bool fits;

	proto native vector GetProjectionEntityPosition();
	void UpdateHologram(float seconds) { fits = shown.CanBePlaced(holder, GetProjectionEntityPosition()); }
}

class PlayerBase: Man
{
	ref ActionManagerBase m_ActionManager;
	ref ActionsByInput m_InputActionMapControled;
	ref Hologram m_HologramLocal, m_HologramServer;
	ref PluginRecipesManager m_ModuleRecipesManager = new PluginRecipesManager;
	Class m_ConstructionActionData, m_MovementState;

	void OnSelectPlayer() {}
	void EEItemIntoHands(EntityAI item) {}
	void EEItemOutOfHands(EntityAI item) {}
	bool OnInputUserDataProcess(int kind, ParamsReadContext ctx) { return false; }
	void SetActions() {}
	void AddAction(typename kind) { m_InputActionMapControled.Add(kind); }

	void InitializeActions()
	{
		m_InputActionMapControled = new ActionsByInput;
		SetActions();
	}

	void PlacingStartLocal(ItemBase item)
	{
		m_HologramLocal = new Hologram;
		m_HologramLocal.holder = this;
		m_HologramLocal.shown = item;
	}

	void PlacingCancelLocal() { m_HologramLocal = null; }
}

class SurvivorBase: PlayerBase
{
	Object pet;  // a part of start-up that the stand-in leaves out might make it
}
