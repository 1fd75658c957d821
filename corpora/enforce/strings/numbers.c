void main()
{
	string text = " 42 eggs";
	Print(text.ToInt()); // expect: 42
	text = "-2.5";
	Print(text.ToFloat()); // expect: -2.5
	Print(text.ToInt()); // expect: -2
	text = "+7";
	Print(text.ToInt()); // expect: 7
	text = "0x1f";
	Print(text.HexToInt()); // expect: 31
	text = "hen";
	Print(text.ToInt()); // expect: 0
	Print(text.ToAscii()); // expect: 104
	text = "3 0 -1";
	Print(text.ToVector().ToString(false)); // expect: 3 0 -1

	int code = 72;
	Print(code.AsciiToString()); // expect: H
	code = 171;
	Print(code.ToHex()); // expect: 0xAB
	Print(code.ToString()); // expect: 171
	Print(string.ToString(code)); // expect: 171
	Print(string.ToString("hen")); // expect: 'hen'
	Print(string.ToString("hen", false, false, false)); // expect: hen
	Print(string.Format("%2 of %1, %3", 5, 1.25, "hens")); // expect: 1.25 of 5, hens
}
