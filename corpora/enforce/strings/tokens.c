void main()
{
	string line = "hens*12 \"red ones\"";
	string token;
	Print(line.ParseStringEx(token)); // expect: 3
	Print(token); // expect: hens
	Print(ParseStringEx(line, token)); // expect: 1
	Print(token); // expect: *
	Print(line.ParseStringEx(token)); // expect: 4
	Print(line.ParseStringEx(token)); // expect: 2
	Print(token); // expect: red ones
	Print(line.ParseStringEx(token)); // expect: 0

	string words[2];
	Print(ParseString("red hen house", words)); // expect: 2
	Print(words[1]); // expect: hen
	line = "owl";
	Print(line.ParseString(words)); // expect: 1
	Print(words[0]); // expect: owl
}
