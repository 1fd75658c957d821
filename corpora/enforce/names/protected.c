class Wall
{
	protected int m_State;
	protected void Update() {}
	void Tell(Gate gate) { gate.Swing(); }
}
class Gate: Wall { protected void Swing() {} }
class Tower: Wall
{
	void Use(Wall wall, Gate gate)
	{
		wall.Update();
		gate.m_State = 1;
		gate.Update(); // error: Wall.Update is protected
	}
}
void Outside(Wall wall)
{
	wall.m_State = 2; // error: Wall.m_State is protected
	wall.Update(); // error: Wall.Update is protected
}
