class Param1<Class T>
{
	T param1;
	void Param1(T first) { param1 = first; }
}

class SoundParams { void SoundParams(string set) {} }

class TimerList: array<Timer> {}
class Timer
{
	static ref TimerList running = new TimerList;
	void Run(float seconds, Class object, string method) { running.Insert(this); }
}

const string DOOR_SOUND = "Coop_Door_SoundSet";

class Fixture: ItemBase
{
	proto native bool ConfigIsExisting(string path);

	void Conceal(string source) { SetAnimationPhase(source, 1); }
	void Play(string set) { SoundParams sound = new SoundParams(set); }
	string GetPlaceSoundset() { return ""; }
}

bool IsMissionClient() { return false; }
