void main()
{
	string text = "red hen, red fox";
	Print(text.Length()); // expect: 16
	Print(text.IndexOf("red")); // expect: 0
	Print(text.IndexOf("owl")); // expect: -1
	Print(text.LastIndexOf("red")); // expect: 9
	Print(text.IndexOfFrom(1, "red")); // expect: 9
	Print(text.IndexOfFrom(5, "hen")); // expect: -1
	Print(text.Substring(4, 3)); // expect: hen
	Print(text[2]); // expect: d
	string same = "red hen, " + "red fox";
	Print(text.Hash() == same.Hash()); // expect: 1
}
