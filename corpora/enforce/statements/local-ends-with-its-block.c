class Nest
{
	int eggs;
	void Lay()
	{
		if (true) { int eggs = 5; }
		eggs++;
	}
}

void main()
{
	Nest nest = new Nest;
	nest.Lay();
	Print(nest.eggs); // expect: 1
}
