class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

class Nest
{
	ref Egg egg = new Egg("a");
	autoptr Egg spare = new Egg("b");
	void ~Nest() { Print(egg.name + " is still here"); }
}

void main()
{
	Nest nest = new Nest;
	Egg spare = nest.spare;
	nest = null;
	// expect: a is still here
	// expect: ~a
	Print("end"); // expect: end
	// expect: ~b
}
