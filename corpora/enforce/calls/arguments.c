void Fill(out int number, int with = 7) { number = with; }
string KindOf(int number) { return "int"; }
string KindOf(string text) { return "string"; }

void main()
{
	int number;
	Fill(number);
	Print(number); // expect: 7
	Print(KindOf(1)); // expect: int
	Print(KindOf("1")); // expect: string
}
