class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

ref Egg kept;
Egg loose;

void Lay(out Egg egg, string name) { egg = new Egg(name); }

Egg Remember()
{
	static Egg first = new Egg("c");
	return first;
}

void main()
{
	Lay(kept, "a");
	Lay(loose, "b"); // expect: ~b
	Print(Remember().name); // expect: c
	Print(Remember().name); // expect: c
	kept = null; // expect: ~a
}
