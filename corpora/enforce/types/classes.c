class Wall {}
class Gate: Wall {}
void Hang(Gate gate) {}
Gate Convert(Wall wall, Gate gate, Cloud cloud, Managed counted)
{
	wall = gate;
	counted = wall;
	gate = wall; // warning: write Gate.Cast()
	Hang(wall); // warning: the parameter gate
	Hang(cloud); // error: Cloud cannot be converted to Gate
	gate = Gate.Cast(wall);
	gate = Gate.Cast(counted);
	gate = Gate.Cast(cloud); // error: neither inherits from the other
	int whole = int.Cast(2); // error: int is no class
	array<int> numbers = new array<string>; // error: array<string> cannot be converted to array<int>
	return cloud; // error: the result of Convert
}
