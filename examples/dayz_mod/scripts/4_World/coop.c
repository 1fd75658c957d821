class CoopKit extends KitBase {}

class Coop extends BaseBuildingBase
{
	override string GetConstructionKitType() { return "CoopKit"; }
	override bool IsFacingCamera(string selection) { return false; }

	override void OnPartDestroyedServer(Man player, string part_name, int action_id, bool destroyed_by_connected_part = false)
	{
		super.OnPartDestroyedServer(player, part_name, action_id, destroyed_by_connected_part);
		// The bug: in a raid, no player is given.
		Print(player.GetType() + " destroyed " + part_name);
	}
}
