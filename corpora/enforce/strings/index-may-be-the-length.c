void main()
{
	string code = "12";
	Print("[" + code[2] + "]"); // expect: []
	code.Insert(2, "3");
	Print(code); // expect: 123
	Print(code[4]); // failure: the index 4 is outside a string of length 3
}
