void main()
{
	Print('north'); // error: single quotes // expect: north
	Print("it's"); // expect: it's
}
