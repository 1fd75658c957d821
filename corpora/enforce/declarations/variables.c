class Counter
{
	ref int m_Count; // error: int is no class
	private protected int m_Both; // error: both private and protected
	out int m_Result; // error: is no parameter
	int Cloud; // error: already the name of a type
	map<int> m_Half; // error: takes 2 types, and is given 1
}
class Box<Class T> { ref T m_Held; }
ref Box<int> g_Box;
