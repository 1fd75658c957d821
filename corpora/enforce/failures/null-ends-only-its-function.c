class Hen { int eggs; }

void Lay(Hen hen)
{
	hen.eggs++; // failure: hen is null when its eggs is used
	Print("never");
}

void main()
{
	Lay(null);
	Print("went on"); // expect: went on
}
