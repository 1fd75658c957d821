class Nest
{
	ref Cloud egg;
	void Fill() { egg = new Cloud; }
}

void main()
{
	Nest nest = new Nest;
	if (Sky.Players() > 0) nest.Fill();
	nest.egg.Drift(); // tainted: Sky.Players
}
