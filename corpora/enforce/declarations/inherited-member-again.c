class Wall { bool m_IsOpen; int m_Height = 1; }
class TallWall: Wall
{
	bool m_IsOpen; // error: already inherits from Wall
}
modded class Wall { int m_Height = 2; }
