class Egg {}
typedef ref Egg OwnedEgg;
typedef array<Egg> LooseEggs;
typedef array<ref Egg> BoxedEggs;

class Ringed
{
	static ref array<ref Ringed> all = new array<ref Ringed>;
	void Ringed() { Enrol(); }
	void Enrol() { all.Insert(this); }
}

class Cup
{
	Egg m_Egg;
	void Cup(Egg egg) { m_Egg = egg; }
}

ref array<ref Cup> cups = new array<ref Cup>;
void Serve()
{
	Egg egg = new Egg;
	Cup brief = new Cup(egg);
	cups.Insert(new Cup(egg));  // expect missing-ref
}

class Nest
{
	Egg m_First = new Egg;  // expect missing-ref
	static Egg s_Spare;
	Egg m_Copied, m_Laid, m_Shown, m_Borrowed, m_Returned;
	ref Egg m_Owned = new Egg;
	autoptr Egg m_Scoped = new Egg;
	OwnedEgg m_Aliased = new Egg;
	Ringed m_Ringed = new Ringed;
	Timer m_Timer;
	array<int> m_Counts = new array<int>;  // expect missing-ref
	ref LooseEggs m_Loose = new LooseEggs;
	ref BoxedEggs m_Boxed = new BoxedEggs;
	ref map<string, Egg> m_Named = new map<string, Egg>;
	ref map<string, ref Ringed> m_Rings;

	Egg Lay() { return new Egg; }
	void Box(Egg egg) { m_Boxed.Insert(egg); }

	void Lost()
	{
		s_Spare = new Egg;  // expect missing-ref
		Egg egg = new Egg;
		m_Copied = egg;  // expect missing-ref
		m_Laid = Lay();  // expect missing-ref
		m_Timer = new Timer;  // expect missing-ref
		m_Timer.Run(1, this, "Lost");
		m_Loose.Insert(new Egg);  // expect missing-ref
		m_Named["brown"] = new Egg;  // expect missing-ref
	}

	Egg Kept(Egg given)
	{
		Egg egg = new Egg;
		m_Shown = egg;
		Box(egg);
		Box(new Egg);
		m_Borrowed = given;
		m_Boxed.Insert(new Egg);
		Egg other = new Egg;
		m_Returned = other;
		return other;
	}

	void Locals()
	{
		array<Egg> once = new array<Egg>;
		Egg only = new Egg;
		once.Insert(only);
		array<Egg> clutch = new array<Egg>;
		for (int count = 0; count < 3; count++)
		{
			Egg egg = new Egg;
			clutch.Insert(egg);  // expect missing-ref
		}
	}
}
