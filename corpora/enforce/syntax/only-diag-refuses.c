enum Wood { OAK; PINE } // warning: write a comma
class Peg
{
	int Size() return 1; // warning: no braces
	int Depth() { return 2; }
}
void main()
{
	Peg peg = new Peg;
	Print(peg.Size() + peg.Depth()); // expect: 3
}
