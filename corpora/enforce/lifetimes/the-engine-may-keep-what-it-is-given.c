class Nest { array<Cloud> clouds; }

void Fill(Nest nest)
{
	array<Cloud> clouds = {};
	Sky.List(clouds);
	nest.clouds = clouds;
}

void main()
{
	Nest nest = new Nest;
	Fill(nest);
	Print(nest.clouds != null); // expect: 1
}
