enum Wood
{
	OAK
	PINE
}
class Stake
{
	int m_Length	int m_Width
}
}
int First(int a, int b)
{
	return a,

	return b;
}
void Pause() { Wait(true); Sleep(1); }
void main()
{
	int rows = ;
	int columns = 2.5
	if (true) { int late = 7; }
	Print(rows + columns + late); // expect: 9
	Print(First(1, 2)); // expect: 1
	Print((double)(columns) / 4 == 0.5); // expect: 1
}
