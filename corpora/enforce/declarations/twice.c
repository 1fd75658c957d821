class Hinge {}
class Hinge {} // error: write modded before it
class Cloud {} // error: the first is at prelude.c
enum Hinge { LEFT } // error: the enum Hinge is declared twice
int g_Count;
int g_Count; // error: the global g_Count is declared twice
void Oil(int drops) {}
void Oil(int amount) {} // error: the function Oil is declared twice
class Winch
{
	int m_Turns;
	float m_Turns; // error: the member m_Turns is declared twice
	void Winch() {}
	void Winch() {} // error: the method Winch is declared twice
	void Turn(int a) {}
	void Turn(int b) {} // error: the method Turn is declared twice
}
