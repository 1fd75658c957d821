class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

void Weigh(Egg egg) { Print(egg.name); }
void Waste() { Egg egg = new Egg("d"); }
Egg Lay() { Egg egg = new Egg("e"); return egg; }

void main()
{
	Egg egg = new Egg("a");
	egg = new Egg("b"); // expect: ~a
	Weigh(new Egg("c"));
	// expect: c
	// expect: ~c
	Waste(); // expect: ~d
	Print(Lay().name); // expect: e
	// expect: ~e
	Print("end"); // expect: end
	// expect: ~b
}
