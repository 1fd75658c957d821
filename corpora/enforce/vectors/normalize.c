void main()
{
	vector way = "0 3 4";
	Print(way.Normalize()); // expect: 5
	Print(way.ToString(false)); // expect: 0 0.6 0.8
}
