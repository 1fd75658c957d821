class Latch
{
	private int m_Turns;
	private void Spring() {}
	int Sum(Latch other) { return m_Turns + other.m_Turns; }
}
modded class Latch { void Push() { m_Turns++; Spring(); } }
class StiffLatch: Latch
{
	void Force() { Spring(); } // error: Latch.Spring is private
	int Turns() { return this.m_Turns; } // error: Latch.m_Turns is private
}
class Single { private void Single() {} static Single Make() { return new Single; } }
Single Another() { return new Single; } // error: Single.Single is private
class Rack: array<int> { private int m_Size; }
class TallRack: Rack
{
	int Own() { return m_Size; }
	int Other(Rack rack) { return rack.m_Size; } // error: Rack.m_Size is private
}
