void main()
{
	int turn = 400;
	turn %= 360; // error: no %= operator
	do // error: no do-while
	{
		turn++;
	} while (turn < 43);
	for (;;) { break; } // error: no condition
	Print(turn); // expect: 43
}
int Cost(int nails) { return nails > 2 ? 1 : 0; } // error: no ?: operator
Cloud None() { return nullptr; } // error: nullptr is not declared
