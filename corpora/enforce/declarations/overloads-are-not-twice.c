enum Side { LEFT }
class Winch;
class Winch
{
	void Winch() {}
	void Winch(int turns) {}
	void ~Winch() {}
	void Turn(int by) {}
	void Turn(bool fully) {}
	void Turn(float by) {}
	void Turn(array<int> steps) {}
	void Turn(array<string> steps) {}
	void Turn(Side side) {} // error: declared twice
}
class Pair<Class T> { void Put(T one) {} void Put(int other) {} }
ref Pair<int> g_Pair;
