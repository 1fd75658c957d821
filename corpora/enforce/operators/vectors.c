void main()
{
	vector a = "1 2 3";
	vector b = {4, 5, 6};
	float dot = a * b;
	Print(dot); // expect: 32
	vector cross = a * b;
	Print(cross.ToString(false)); // expect: -3 6 -3
}
