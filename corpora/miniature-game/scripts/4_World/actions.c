class ActionTarget
{
	Object thing;
	string aim;

	void ActionTarget(Object aimedAt, Object parent, int component, vector spot, float utility)
	{
		thing = aimedAt;
		if (aimedAt) aim = aimedAt.GetActionComponentName(component);
	}

	Construction Site() { return BaseBuildingBase.Cast(thing).GetConstruction(); }
	bool IsAPart() { return BaseBuildingBase.Cast(thing) && Site().m_ConstructionParts.Contains(aim); }
}

class ActionData
{
	Man player;
	ref ActionTarget target;
	ItemBase tool;
	vector m_Position;
	ref CABase m_ActionComponent;
	bool m_WasExecuted;
}

// What fills an action's progress bar. It gives 2 for as long as it goes on.
class CABase
{
	int Execute(ActionData job) { return 0; }
	int Cancel(ActionData job) { return 0; }
	float GetProgress() { return 0; }
}

// What a server has read of a client's request.
class ActionReciveData
{
	ref ActionTarget m_Target;
}

class ActionManagerBase
{
	ref ActionData m_CurrentActionData;
}

class ActionManagerClient: ActionManagerBase {}

class ActionManagerServer: ActionManagerBase
{
	ref ActionReciveData m_PendingActionReciveData;
}

class HoldInput {}
class InteractInput {}

class ActionsByInput: map<typename, ref array<ref Action>>
{
	void Add(typename kind)
	{
		Action made = Action.Cast(kind.Spawn());
		if (!Contains(made.Key())) Set(made.Key(), new array<ref Action>);
		Get(made.Key()).Insert(made);
	}
}

class ActionBase
{
	Class m_ConditionItem, m_ConditionTarget;

	bool HasTarget() { return true; }
	bool HasProgress() { return true; }
	bool IsUsingProxies() { return false; }
	bool IsInstant() { return false; }
	bool IsLocal() { return false; }
	bool IsDeploymentAction() { return false; }
	string GetText() { return ""; }
	typename Key() { return InteractInput; }
	bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return true; }

	void Start(ActionData job) { if (g_Game.IsServer()) OnStartServer(job); }
	void OnUpdate(ActionData job) {}
	void End(ActionData job) { if (g_Game.IsServer()) OnEndServer(job); }
	void OnStartServer(ActionData job) {}
	void OnEndServer(ActionData job) {}
	void WriteToContext(ParamsWriteContext ctx, ActionData job) {}

	bool ReadFromContext(ParamsReadContext ctx, out ActionReciveData request)
	{
		if (!request) request = new ActionReciveData;
		return true;
	}

	bool SetupAction(Man player, ActionTarget target, ItemBase tool, out ActionData job, Class extra = null)
	{
		job = new ActionData;
		job.player = player;
		job.target = target;
		job.tool = tool;
		return true;
	}
}

class AnimatedActionBase: ActionBase
{
	void OnExecute(ActionData job) {}
	void OnExecuteClient(ActionData job) {}
	void OnExecuteServer(ActionData job) {}
}

class Action: AnimatedActionBase {}

class ActionContinuousBase: Action
{
	override typename Key() { return HoldInput; }
	bool ActionConditionContinue(ActionData job) { return ActionCondition(job.player, job.target, job.tool); }
	void OnStartAnimationLoop(ActionData job) {}
	void OnEndAnimationLoop(ActionData job) {}
	void OnFinishProgress(ActionData job) { if (g_Game.IsServer()) OnFinishProgressServer(job); }
	void OnFinishProgressServer(ActionData job) {}
}

// A kit is used up, and anything else is put down.
class ActionDeployObject: ActionContinuousBase
{
	override bool HasTarget() { return false; }
	override bool IsDeploymentAction() { return true; }

	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool)
	{
		return g_Game.IsServer() || PlayerBase.Cast(player).m_HologramLocal.fits;
	}

	override void OnFinishProgressServer(ActionData job)
	{
		job.player.GetInventory().DropEntity(job.tool);
		job.tool.OnPlacementComplete(job.player, job.m_Position);
		if (KitBase.Cast(job.tool)) g_Game.ObjectDelete(job.tool);
	}
}

class ActionBuildPart: ActionContinuousBase
{
	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return target.IsAPart() && target.Site().IsReady(target.aim); }
	override void OnFinishProgressServer(ActionData job) { job.target.Site().Raise(job.target.aim); }
}

class ActionDismantlePart: ActionContinuousBase
{
	override bool ActionCondition(Man player, ActionTarget target, ItemBase tool) { return target.IsAPart() && target.Site().IsOnTop(target.aim); }
	override void OnFinishProgressServer(ActionData job) { job.target.Site().Mark(job.target.aim, false); }
}
