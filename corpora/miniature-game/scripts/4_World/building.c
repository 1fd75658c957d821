class ConstructionPart
{
	bool m_IsBuilt;
	string path;
	int bit;
	int nails;

	void ConstructionPart(string configPath)
	{
		path = configPath;
		bit = 1 << g_Game.ConfigGetInt(path + " id") - 1;
		nails = g_Game.ConfigGetInt(path + " Materials M1 quantity");
	}

	bool IsBase() { return g_Game.ConfigGetInt(path + " is_base"); }

	array<string> List(string key)
	{
		array<string> names = new array<string>;
		g_Game.ConfigGetTextArray(path + " " + key, names);
		return names;
	}
}

// Its parts are those of the class `main`, and are made of nails alone.
class Construction
{
	BaseBuildingBase site;
	ref map<string, ref ConstructionPart> m_ConstructionParts = new map<string, ref ConstructionPart>;

	void Construction(BaseBuildingBase owner)
	{
		site = owner;
		string path = string.Format("CfgVehicles %1 Construction main", site.GetType());
		for (int at = 0; at < g_Game.ConfigGetChildrenCount(path); at++)
		{
			string name;
			g_Game.ConfigGetChildName(path, at, name);
			m_ConstructionParts[name] = new ConstructionPart(path + " " + name);
		}
	}

	ItemBase Nails() { return ItemBase.Cast(site.FindAttachmentBySlotName("Material_Nails")); }
	bool IsPartConstructed(string name) { return m_ConstructionParts.Contains(name) && m_ConstructionParts[name].m_IsBuilt; }

	int CountStanding(array<string> names)
	{
		int count;
		foreach (string name: names) count += IsPartConstructed(name);
		return count;
	}

	bool HasConflictPart(string name) { return CountStanding(m_ConstructionParts[name].List("conflicted_parts")) > 0; }

	bool HasRequiredPart(string name)
	{
		array<string> below = m_ConstructionParts[name].List("required_parts");
		return CountStanding(below) == below.Count();
	}

	bool IsReady(string name)
	{
		if (IsPartConstructed(name) || !HasRequiredPart(name) || HasConflictPart(name)) return false;
		return Nails() && Nails().m_VarQuantity >= m_ConstructionParts[name].nails;
	}

	array<string> Above(string support)
	{
		array<string> names = {};
		foreach (string name, ConstructionPart piece: m_ConstructionParts)
		{
			if (piece.m_IsBuilt && piece.List("required_parts").Find(support) >= 0) names.Insert(name);
		}
		return names;
	}

	bool IsOnTop(string name) { return Above(name).Count() == 0; }

	void Raise(string name)
	{
		Nails().SetQuantity(Nails().m_VarQuantity - m_ConstructionParts[name].nails);
		site.SetHealth(name, "", site.GetMaxHealth(name, ""));
		Mark(name, true);
		if (m_ConstructionParts[name].IsBase()) site.CreateConstructionKit();
	}

	void Mark(string name, bool stands)
	{
		ConstructionPart piece = m_ConstructionParts[name];
		piece.m_IsBuilt = stands;
		site.m_SyncParts01 &= ~piece.bit;
		site.m_SyncParts01 |= piece.bit * stands;
		site.SetSynchDirty();
		if (!stands && piece.IsBase()) g_Game.later.CallLater(site.DestroyConstruction, 200);
	}

	void FollowWord()
	{
		foreach (ConstructionPart piece: m_ConstructionParts) piece.m_IsBuilt = (site.m_SyncParts01 & piece.bit) != 0;
	}

	// It goes up one level only.
	void DestroyConnectedParts(string part_name)
	{
		foreach (string name: Above(part_name)) site.OnPartDestroyedServer(null, name, 0, true);
	}
}

class BaseBuildingBase: ItemBase
{
	ref Construction m_Construction = new Construction(this);
	int m_SyncParts01, m_SyncParts02, m_SyncParts03;
	float m_ConstructionKitHealth;
	bool m_IsOpened;

	void BaseBuildingBase() { RegisterNetSyncVariableInt("m_SyncParts01"); }

	Construction GetConstruction() { return m_Construction; }
	string GetConstructionKitType() { return ""; }
	void CreateConstructionKit() { g_Game.CreateObjectEx(GetConstructionKitType(), GetPosition(), 0); }
	override bool IsTakeable() { return false; }
	bool IsFacingCamera(string selection) { return false; }
	void OnSetSlotLock(int slot, bool isLocked, bool wasLocked) {}
	void DestroyConstruction() { g_Game.ObjectDelete(this); }
	override void OnVariablesSynchronized() { m_Construction.FollowWord(); }
	override void AfterStoreLoad() { m_Construction.FollowWord(); }
	void OnPartDestroyedServer(Man player, string part_name, int action_id, bool destroyed_by_connected_part = false) { m_Construction.Mark(part_name, false); }

	override void EEHealthLevelChanged(int before, int after, string zone)
	{
		if (after < 4 || !m_Construction.IsPartConstructed(zone)) return;
		OnPartDestroyedServer(null, zone, 0);
		m_Construction.DestroyConnectedParts(zone);
	}

	override void OnStoreSave(ParamsWriteContext ctx) { ctx.Write(m_SyncParts01); }
	override bool OnStoreLoad(ParamsReadContext ctx, int version) { return ctx.Read(m_SyncParts01); }
}
