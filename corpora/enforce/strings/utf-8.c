void main()
{
	string text = "größer";
	Print(text.Length()); // expect: 8
	Print(text.LengthUtf8()); // expect: 6
	Print(text.SubstringUtf8(2, 3)); // expect: öße
	Print(text.SubstringUtf8(5, 9)); // expect: r
}
