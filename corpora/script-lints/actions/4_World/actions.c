class ActionFeed: AnimatedActionBase
{
	ItemBase m_Trough;
	bool m_IsFull;
	string m_Label;
	int m_Portion;
	CGame m_Game;
	Object m_Scratch;
	Object m_Shown;

	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool)
	{
		if (!Class.CastTo(m_Trough, target.thing)) return false;  // expect action-keeps-state
		if (tool) m_IsFull = true;  // expect action-keeps-state
		m_Label = target.aim;
		m_Portion = 3;
		m_Game = GetGame();
		m_Scratch = target.thing;
		m_Shown = target.thing;
		return true;
	}

	override string GetText() { return m_Label; }
	override void OnExecuteClient(ActionData job) { Print(m_Shown); }

	override void Start(ActionData job)
	{
		if (!IsMissionClient()) return;
		Print(m_Shown);
	}

	override void OnExecuteServer(ActionData job)
	{
		m_Scratch = job.target.thing;
		if (m_Game && m_Scratch && !m_IsFull) Pour();
	}

	void Pour() { m_Trough.SetHealth(m_Portion); }
}
