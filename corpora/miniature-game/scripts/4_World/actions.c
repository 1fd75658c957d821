class ActionTarget
{
	Object thing;
	string aim;

	void ActionTarget(Object aimedAt, Object parent, int component, vector spot, float utility)
	{
		thing = aimedAt;
		aim = aimedAt.GetActionComponentName(component);
	}

	Construction Site() { return BaseBuildingBase.Cast(thing).GetConstruction(); }
}

class ActionData
{
	Man player;
	ref ActionTarget target;
	Class m_Callback, m_ActionComponent;
}

class ActionBase
{
	Class m_ConditionItem, m_ConditionTarget;

	bool HasTarget() { return true; }
	typename Key() { return InteractInput; }
	bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return true; }
	void OnStartServer(ActionData job) {}
	void OnEndServer(ActionData job) {}

	bool SetupAction(Man player, ActionTarget target, ItemBase tool, out ActionData job, Class extra = null)
	{
		job = new ActionData;
		job.player = player;
		job.target = target;
		return true;
	}
}

class AnimatedActionBase: ActionBase
{
	void OnExecuteServer(ActionData job) {}
}

class Action: AnimatedActionBase {}

class ActionContinuousBase: Action
{
	override typename Key() { return HoldInput; }
	bool ActionConditionContinue(ActionData job) { return ActionCondition(job.player, job.target, null); }
	void OnFinishProgressServer(ActionData job) {}
}

class ActionBuildPart: ActionContinuousBase
{
	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return target.Site().IsReady(target.aim); }
	override void OnFinishProgressServer(ActionData job) { job.target.Site().Raise(job.target.aim); }
}

class ActionDismantlePart: ActionContinuousBase
{
	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return target.Site().IsOnTop(target.aim); }
	override void OnFinishProgressServer(ActionData job) { job.target.Site().Mark(job.target.aim, false); }
}
