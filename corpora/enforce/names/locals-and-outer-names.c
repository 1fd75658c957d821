int g_Walls;
class Tally
{
	static int s_Total;
	int m_Own;
	void Count()
	{
		int g_Walls; // error: the name of a global
		int s_Total; // error: the name of a static member
		int m_Own;
	}
}
