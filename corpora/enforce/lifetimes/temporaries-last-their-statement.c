class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

class Nest { ref Egg egg; }

Nest Find(Nest nest) { Cloud passing = new Cloud; passing = null; return nest; }
Egg Take(Nest nest) { Egg egg = nest.egg; nest.egg = null; return egg; }
array<ref Egg> Clutch() { array<ref Egg> eggs = {new Egg("b")}; return eggs; }

void main()
{
	Nest nest = new Nest;
	Find(nest).egg = new Egg("a");
	Print(nest.egg.name); // expect: a
	Print(Take(nest).name); // expect: a
	// expect: ~a
	foreach (Egg each: Clutch()) Print(each.name);
	// expect: b
	Print("end"); // expect: end
	// expect: ~b
}
