class Beam { void Beam(int length, int width = 1) {} void Cut(int at) {} }
class Joist: Beam {}
void Mark(string text) {}
void Mark(Cloud cloud) {}
void Call(Beam beam)
{
	beam.Cut(); // error: takes 1 argument, and is given 0
	beam.Cut(1, 2); // error: takes 1 argument, and is given 2
	beam.Cut("half"); // error: the parameter at
	Mark(3); // error: int cannot be converted
	beam = new Beam(1, 2, 3); // error: is given 3
	beam = new Joist(); // error: is given 0
	beam = new Joist("long"); // error: the parameter length
	Cloud cloud = new Cloud(1); // error: has no constructor
	beam = Joist(1);
}
