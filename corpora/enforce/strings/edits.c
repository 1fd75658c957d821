void main()
{
	string text = "  hen house ";
	Print("[" + text.Trim() + "]"); // expect: [hen house]
	Print(text.TrimInPlace()); // expect: 9
	Print(text.ToUpper()); // expect: 9
	text[0] = "P";
	Print(text); // expect: PEN HOUSE
	text.Set(4, "BIG M");
	Print(text); // expect: PEN BIG MOUSE
	text.Insert(3, ",");
	Print(text); // expect: PEN, BIG MOUSE
}
