// module 3_Game
class EarlyWall: Wall {} // error: Wall is declared in 4_World
void Early()
{
	Late(); // error: Late is declared in 4_World
	g_Late = 1; // error: g_Late is declared in 4_World
	int Wall;
}
class Box<Class T> { void Fill() { T held; } }
// module 4_World
class Wall {}
int g_Late;
ref Box<Wall> g_Box;
void Late() { Early(); }
