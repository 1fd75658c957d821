const string FEED = "Grain";  // expect no-such-class

class Settings
{
	ref array<string> gifts = {
		"SomeOtherModsToy",
		"Coop_Kitt"};  // expect no-such-class
}

class Coop: Fixture
{
	string m_Litter = "Straw";  // expect no-such-class
	ref Settings m_Settings;
	ref Timer m_Timer;

	void Make(string type) { GetGame().CreateObjectEx(type, "0 0 0", 0); }
	string Echo(string text) { return text; }
	string Egg() { return "Nail"; }

	void Classes()
	{
		Make("nail");
		Make("Hatchett");  // expect no-such-class
		Make("Hatchett");
		Make(FEED);
		Make(m_Litter);
		Make(Egg());
		Make("dz/props/rock.p3d");
		foreach (string gift: m_Settings.gifts) Make(gift);
		Make("Barn_Door");  // expect no-such-class
		Make("Barn_Wall");
		Make("Barn_Roof");
	}

	void NoNames(string chosen = "random")
	{
		if (chosen != "random") Make(chosen);
		string start = "Hat";
		start += "chet";
		Make(start);
		Print(Echo("Morning"));
		Make(Echo("Nail"));
		string reused = "Nail";
		Make(reused);
		reused = "Done";
		Print(reused);
	}

	void Optional()
	{
		if (ConfigIsExisting("CfgVehicles Lantern")) Make("Lantern");
	}

	bool Tests(Object other)
	{
		if (other.GetType() == "SomeOtherModsHen") return true;
		return other.GetType() == "Hammerr";  // expect no-such-class
	}

	override void EEItemAttached(EntityAI item, string slot)
	{
		FindAttachmentBySlotName("perch");
		FindAttachmentBySlotName("Nest");  // expect no-such-slot
		item.FindAttachmentBySlotName("Perch");
		switch (slot)
		{
			case "Perch": break;
			case "SomeOtherModsSlot": break;
			case "Material_Nail": break;  // expect no-such-slot
		}
	}

	override string GetPlaceSoundset() { return "Clatter"; }  // expect no-such-sound-set

	void Sounds()
	{
		Play("Thud_SoundSet");
		Play("Coop_Door_SoundSet");
		Play("Coop_Creak_SoundSet");
		Play("Coop_Crow_SoundSet");  // expect no-such-sound-set
		Print(new Param1<string>("Coop_Creak_SoundShader"));  // expect no-such-sound-set
	}

	void OwnNames()
	{
		Conceal("hatch");
		Conceal("Ramp");
		Conceal("Window");  // expect no-such-animation
		SetHealth("Roof", "", 1);
		SetHealth("", "", 1);
		SetHealth("Floor", "", 1);  // expect no-such-zone
		m_Timer.Run(1, this, "Sounds");
		m_Timer.Run(1, this, "Sleep");  // expect no-such-method
	}
}

class BigCoop: Coop
{
	override string Egg() { return "GoldenEgg"; }  // expect no-such-class
	void Close() { Conceal("Hatch"); }  // expect no-such-animation
}

class ShedBase: ItemBase
{
	string Kit() { return "Placeholder"; }
	void Fold() { GetGame().CreateObjectEx(Kit(), "0 0 0", 0); }
}
class Shed: ShedBase { override string Kit() { return "Coop_Kit"; } }
class Abandoned: ItemBase { void Fold() { FindAttachmentBySlotName("Wheel"); } }

class Withdrawn: RecipeBase { void Init() { AddResult("OldPerch"); } }
class Offered: RecipeBase { void Init() { AddResult("NewPerch"); } }  // expect no-such-class
RecipeBase Recipe() { return new Offered; }
