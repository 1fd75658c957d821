void main()
{
	int rows = 5;
	Print(rows-1); // error: minus sign touches // expect: 4
	Print(rows -1); // error: minus sign touches // expect: 4
	Print((rows + 1)-1); // error: minus sign touches // expect: 5
	Print(rows - 1); // expect: 4
	Print(rows * -1); // expect: -5
	Print(6-rows); // expect: 1
}
