void main()
{
	string text = "HEN COOP";
	Print(text.ToLower()); // expect: 8
	Print(text.Replace("coop", "house")); // expect: 1
	Print(text); // expect: hen house
}
