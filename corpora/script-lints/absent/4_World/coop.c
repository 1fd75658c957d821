// The addon that is absent may define any name, but hardly one of this mod's own.
void Stock(EntityAI shed)
{
	GetGame().CreateObjectEx("Tractor", "0 0 0", 0);
	shed.FindAttachmentBySlotName("Trough");
	GetGame().CreateObjectEx("Coop_Ramp", "0 0 0", 0);  // expect no-such-class
	GetGame().CreateObjectEx("CoopKit", "0 0 0", 0);  // expect no-such-class
}
