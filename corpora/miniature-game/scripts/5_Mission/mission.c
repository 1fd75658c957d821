class MissionServer: Mission
{
	void OnClientPrepareEvent(PlayerIdentity who) {}
	void OnClientReadyEvent(PlayerIdentity who, PlayerBase player) {}
	void InvokeOnConnect(PlayerBase player, PlayerIdentity who) {}
	void InvokeOnDisconnect(PlayerBase player) {}
}

Mission CreateMission(string path)
{
	if (g_Game.IsServer()) return new MissionServer;
	return new Mission;
}
