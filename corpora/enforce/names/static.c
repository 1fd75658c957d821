class Tally
{
	int m_Walls;
	static int s_Total;
	void Add() {}
	void Cloud() {}
	static Tally Bump()
	{
		s_Total++;
		m_Walls = 1; // error: Tally.m_Walls is not static
		Add(); // error: Tally.Add is not static
		this.Add(); // error: Tally.Add is not static
		Cloud();
		Print(this);
		return this; // error: this is used in a static method
	}
}
class Recount: Tally { void Again() { Tally.Add(); Tally.m_Walls = 2; } }
void Outside()
{
	int walls = Tally.m_Walls; // error: Tally.m_Walls is not static
	Tally.Add(); // error: Tally.Add is not static
	Print(this); // error: outside any class
}
