class Nest
{
	ref Cloud egg;
	ref array<int> seen = {};
	int visits;

	void Count() { visits++; }

	void Look()
	{
		if (Sky.Height() > 2) return;
		Print("low"); // expect: low
	}
}

void main()
{
	Nest nest = new Nest;
	if (Sky.Players() > 0) nest.Count();
	foreach (Cloud each: Sky.Near()) nest.seen.Insert(1);
	for (int i = 0; i < 3; i++)
	{
		if (Sky.Nearest()) break;
	}
	nest.Look();
	nest.egg.Drift(); // failure: egg is null
}
