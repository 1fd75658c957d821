void main()
{
	vector way = Vector(2, 3, 6);
	Print(way.Length()); // expect: 7
	Print(way.LengthSq()); // expect: 49
	Print(way.Normalized().Length()); // expect: 1
	Print(vector.Distance("1 1 1", "3 4 7")); // expect: 7
	Print(vector.DistanceSq("1 1 1", "3 4 7")); // expect: 49
	Print(vector.Lerp("0 0 0", way, 0.5).ToString(false)); // expect: 1 1.5 3
	// Servers' logs show six decimals, though the documented example has none.
	Print(way.ToString()); // expect: <2.000000, 3.000000, 6.000000>
}
