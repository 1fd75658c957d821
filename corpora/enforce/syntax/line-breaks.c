int Sum(int a, int b) { return a + b; }
void main()
{
	int nails = 4 + // error: breaks after +
		8;
	if (nails > 0
		&& nails < 20) Print(nails); // error: breaks before && // expect: 12
	string text = nails.ToString()
		.Trim(); // error: breaks before .
	int planks =
		Sum(1,
			2
		);
	Print(planks); // expect: 3
}
