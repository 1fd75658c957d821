void main()
{
	vector east = "1 0 0";
	vector up = "0 1 0";
	Print("0 0.5 0" + east == "1 0.5 0"); // expect: 1
	Print(east + "0 0 1" * 2 == "1 0 2"); // expect: 1
	Print(up + (east * up) * 2 == "0 1 2"); // expect: 1
	Print(east * east * 2 == 2); // expect: 1
}
